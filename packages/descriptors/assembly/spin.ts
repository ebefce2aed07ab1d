// Spin images (Johnson and Hebert 1999). A point is four values: x, y, z and its superpixel's id.
import { at, mulAdd, scale, square } from '../../kernels/assembly/simd';
import { rootShares } from './histograms';

/** Values kept for each of the neighbours of a sample: its cell, and its four bilinear weights. */
const VOTE = 5;

// @inline
function loadPoint(points: usize, pixel: i32): v128 {
  return v128.load(at(points, 4 * pixel));
}

/** Writes four neighbours' votes: their cells, then the four weights of each. */
// @inline
function storeVotes(column: v128, row: v128, weight: v128, bins: i32, votes: usize): void {
  const lastCell = f32x4.splat(<f32>(bins - 2));
  const left = f32x4.pmin(lastCell, f32x4.floor(column));
  const top = f32x4.pmin(lastCell, f32x4.floor(row));
  v128.store(votes, i32x4.trunc_sat_f32x4_s(mulAdd(top, f32x4.splat(<f32>bins), left)));
  const one = f32x4.splat(1);
  const rightShare = f32x4.pmin(one, f32x4.sub(column, left));
  const lower = f32x4.mul(weight, f32x4.pmin(one, f32x4.sub(row, top)));
  const upper = f32x4.sub(weight, lower);
  const upperRight = f32x4.mul(upper, rightShare);
  const lowerRight = f32x4.mul(lower, rightShare);
  const upperLeft = f32x4.sub(upper, upperRight);
  const lowerLeft = f32x4.sub(lower, lowerRight);
  v128.store(votes, v128.shuffle<f32>(upperLeft, upperRight, 0, 4, 1, 5), 16);
  v128.store(votes, v128.shuffle<f32>(upperLeft, upperRight, 2, 6, 3, 7), 32);
  v128.store(votes, v128.shuffle<f32>(lowerLeft, lowerRight, 0, 4, 1, 5), 48);
  v128.store(votes, v128.shuffle<f32>(lowerLeft, lowerRight, 2, 6, 3, 7), 64);
}

// @inline
function addPair(cells: usize, weights: usize): void {
  v128.store64_lane(cells, f32x4.add(v128.load64_zero(cells), v128.load64_zero(weights)), 0);
}

function countVotes(votes: usize, neighbours: i32, bins: i32, histogram: usize): void {
  for (let lane = 0; lane < 4; lane++) {
    for (let first = 0; first < neighbours; first += 4) {
      const group = at(votes, first * VOTE);
      const cells = at(histogram, load<i32>(at(group, lane)));
      addPair(cells, at(group, 4 + 2 * lane));
      addPair(at(cells, bins), at(group, 12 + 2 * lane));
    }
  }
}

/**
 * The root shares of a `bins`×`bins` spin image for each of `pixels`, in zeroed rows `stride` values apart. A row of the
 * image is a height along the normal from −radius to radius; a column is a distance from it up to radius.
 * `normals` has three values a sample. `pattern` has the x offsets of `neighbours` places in the unit disc, then their y
 * offsets. A neighbour counts by its superpixel's entry in `weights`. `scratch` holds `5·neighbours` values.
 */
export function spinImages(
  points: usize,
  width: i32,
  height: i32,
  focalLength: f32,
  weights: usize,
  pixels: usize,
  normals: usize,
  count: i32,
  pattern: usize,
  neighbours: i32,
  radius: f32,
  bins: i32,
  target: usize,
  stride: i32,
  scratch: usize,
): void {
  const zero = f32x4.splat(0);
  const cellsPerMetre = <f32>(bins - 1) / radius;
  for (let sample = 0; sample < count; sample++) {
    const pixel = load<i32>(at(pixels, sample));
    const centre = loadPoint(points, pixel);
    const normal = at(normals, 3 * sample);
    const reach = f32x4.splat((radius * focalLength) / f32x4.extract_lane(centre, 2));
    const centreX = f32x4.splat(<f32>(pixel % width));
    const centreY = f32x4.splat(<f32>(pixel / width));

    for (let first = 0; first < neighbours; first += 4) {
      const x = f32x4.nearest(mulAdd(v128.load(at(pattern, first)), reach, centreX));
      const y = f32x4.nearest(mulAdd(v128.load(at(pattern, neighbours + first)), reach, centreY));
      const inColumns = v128.and(f32x4.ge(x, zero), f32x4.lt(x, f32x4.splat(<f32>width)));
      const inRows = v128.and(f32x4.ge(y, zero), f32x4.lt(y, f32x4.splat(<f32>height)));
      // One outside the image becomes the centre itself, which does not vote.
      const indices = i32x4.trunc_sat_f32x4_s(mulAdd(y, f32x4.splat(<f32>width), x));
      const found = v128.bitselect(indices, i32x4.splat(pixel), v128.and(inColumns, inRows));
      const point0 = loadPoint(points, i32x4.extract_lane(found, 0));
      const point1 = loadPoint(points, i32x4.extract_lane(found, 1));
      const point2 = loadPoint(points, i32x4.extract_lane(found, 2));
      const point3 = loadPoint(points, i32x4.extract_lane(found, 3));
      const xy01 = v128.shuffle<f32>(point0, point1, 0, 4, 1, 5);
      const xy23 = v128.shuffle<f32>(point2, point3, 0, 4, 1, 5);
      const z01 = v128.shuffle<f32>(point0, point1, 2, 6, 3, 7);
      const z23 = v128.shuffle<f32>(point2, point3, 2, 6, 3, 7);
      const dx = f32x4.sub(v128.shuffle<f64>(xy01, xy23, 0, 2), f32x4.splat(f32x4.extract_lane(centre, 0)));
      const dy = f32x4.sub(v128.shuffle<f64>(xy01, xy23, 1, 3), f32x4.splat(f32x4.extract_lane(centre, 1)));
      const dz = f32x4.sub(v128.shuffle<f64>(z01, z23, 0, 2), f32x4.splat(f32x4.extract_lane(centre, 2)));

      const distanceSquared = mulAdd(dx, dx, mulAdd(dy, dy, square(dz)));
      const near = v128.and(f32x4.gt(distanceSquared, zero), f32x4.lt(distanceSquared, f32x4.splat(radius * radius)));
      let weight = v128.load32_zero(at(weights, i32x4.extract_lane(point0, 3)));
      weight = v128.load32_lane(at(weights, i32x4.extract_lane(point1, 3)), weight, 1);
      weight = v128.load32_lane(at(weights, i32x4.extract_lane(point2, 3)), weight, 2);
      weight = v128.load32_lane(at(weights, i32x4.extract_lane(point3, 3)), weight, 3);

      let rise = mulAdd(dx, v128.load32_splat(normal), f32x4.mul(dy, v128.load32_splat(normal, 4)));
      rise = mulAdd(dz, v128.load32_splat(normal, 8), rise);
      const aside = f32x4.sqrt(f32x4.pmax(zero, f32x4.sub(distanceSquared, square(rise))));
      const row = f32x4.pmax(zero, scale(f32x4.add(rise, f32x4.splat(radius)), cellsPerMetre / 2));
      storeVotes(scale(aside, cellsPerMetre), row, v128.and(weight, near), bins, at(scratch, first * VOTE));
    }
    const histogram = at(target, sample * stride);
    countVotes(scratch, neighbours, bins, histogram);
    rootShares(histogram, bins * bins, histogram);
  }
}
