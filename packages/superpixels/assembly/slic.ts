// A pixel has eight 16-bit features, kept as four planes of pairs so that one dot product squares and sums two of them
// for four pixels. A cluster is twelve floats: the eight features, then x, y, its size, and one spare.
import { at, clamp, log, mulAdd, scale, square, sumLanes } from '../../kernels/assembly/simd';

const CLUSTER_FLOATS = 12;
const X_BYTES = 32;
const Y_BYTES = 36;
const SIZE_BYTES = 40;
/** Keeps the sum of eight squared differences within 31 bits. */
const LARGEST_FEATURE: f32 = 8000;

/** Adds four values to the `half` (0 or 1) of their pairs, which was zero. */
// @inline
function storeHalf(pairs: usize, values: v128, half: i32): void {
  // Adding 1.5·2^23 leaves the nearest whole number in the low bits.
  const rounded = f32x4.add(clamp(values, -LARGEST_FEATURE, LARGEST_FEATURE), f32x4.splat(12582912));
  v128.store(pairs, v128.or(v128.load(pairs), i32x4.shl(v128.and(rounded, i32x4.splat(0xffff)), 16 * half)));
}

export function packFeature(plane: usize, pixels: i32, weight: f32, pairs: usize, half: i32): void {
  for (let pixel = 0; pixel < pixels; pixel += 4)
    storeHalf(at(pairs, pixel), scale(v128.load(at(plane, pixel)), weight), half);
}

export function packLogDepth(plane: usize, pixels: i32, weight: f32, pairs: usize, half: i32): void {
  for (let pixel = 0; pixel < pixels; pixel += 4) {
    storeHalf(at(pairs, pixel), scale(log(v128.load(at(plane, pixel))), weight), half);
  }
}

/** Sets each cluster to the mean of its pixels. One with no pixels gets size 0. Planes lie `stride` pairs apart. */
export function averageClusters(
  features: usize,
  stride: i32,
  labels: usize,
  width: i32,
  height: i32,
  clusters: usize,
  count: i32,
): void {
  memory.fill(clusters, 0, (count * CLUSTER_FLOATS) << 2);
  const second = at(features, stride);
  const third = at(second, stride);
  const fourth = at(third, stride);
  const stepRight = f32x4(1, 0, 0, 0);
  for (let y = 0, pixel = 0; y < height; y++) {
    let place = f32x4(0, <f32>y, 1, 0);
    for (let x = 0; x < width; x++, pixel++, place = f32x4.add(place, stepRight)) {
      const low = v128.load32_lane(at(second, pixel), v128.load32_zero(at(features, pixel)), 1);
      const high = v128.load32_lane(at(fourth, pixel), v128.load32_zero(at(third, pixel)), 1);
      const cluster = at(clusters, load<i32>(at(labels, pixel)) * CLUSTER_FLOATS);
      v128.store(cluster, f32x4.add(v128.load(cluster), f32x4.convert_i32x4_s(i32x4.extend_low_i16x8_s(low))));
      v128.store(cluster, f32x4.add(v128.load(cluster, 16), f32x4.convert_i32x4_s(i32x4.extend_low_i16x8_s(high))), 16);
      v128.store(cluster, f32x4.add(v128.load(cluster, X_BYTES), place), X_BYTES);
    }
  }
  for (let index = 0; index < count; index++) {
    const cluster = at(clusters, index * CLUSTER_FLOATS);
    const size = load<f32>(cluster, SIZE_BYTES);
    for (let part = 0; part < CLUSTER_FLOATS; part += 4) {
      v128.store(at(cluster, part), scale(v128.load(at(cluster, part)), 1 / max<f32>(size, 1)));
    }
    store<f32>(cluster, size, SIZE_BYTES);
  }
}

// @inline
function pairDistance(pairs: usize, centre: v128): v128 {
  const difference = i16x8.sub(v128.load(pairs), centre);
  return i32x4.dot_i16x8_s(difference, difference);
}

/**
 * Gives each pixel to the nearest cluster within `reachX` by `reachY` pixels; out of all reach, it keeps its label.
 * `distances` holds infinity for each pixel. A pixel of distance costs `placeWeight` feature units.
 */
export function assignPixels(
  features: usize,
  stride: i32,
  labels: usize,
  width: i32,
  height: i32,
  clusters: usize,
  count: i32,
  distances: usize,
  reachX: f32,
  reachY: f32,
  placeWeight: f32,
): void {
  const second = at(features, stride);
  const third = at(second, stride);
  const fourth = at(third, stride);
  const weights = f32x4.splat(placeWeight);
  for (let index = 0; index < count; index++) {
    const cluster = at(clusters, index * CLUSTER_FLOATS);
    if (load<f32>(cluster, SIZE_BYTES) == 0) continue;
    const centre = i16x8.narrow_i32x4_s(
      i32x4.trunc_sat_f32x4_s(v128.load(cluster)),
      i32x4.trunc_sat_f32x4_s(v128.load(cluster, 16)),
    );
    const firstPair = v128.shuffle<i32>(centre, centre, 0, 0, 0, 0);
    const secondPair = v128.shuffle<i32>(centre, centre, 1, 1, 1, 1);
    const thirdPair = v128.shuffle<i32>(centre, centre, 2, 2, 2, 2);
    const fourthPair = v128.shuffle<i32>(centre, centre, 3, 3, 3, 3);
    const centreX = load<f32>(cluster, X_BYTES);
    const centreY = load<f32>(cluster, Y_BYTES);
    const top = max(<i32>ceil(centreY - reachY), 0);
    const bottom = min(<i32>(centreY + reachY) + 1, height);
    const span = (<i32>(reachX * 2) + 3) & ~3;
    const left = <i32>nearest(centreX - <f32>(span - 1) / 2);
    const label = i32x4.splat(index);

    for (let x = max(left, 0); x < min(left + span, width); x += 4) {
      const columns = f32x4.add(f32x4.splat(<f32>x), f32x4(0, 1, 2, 3));
      const acrossCost = v128.bitselect(
        square(f32x4.mul(f32x4.sub(columns, f32x4.splat(centreX)), weights)),
        f32x4.splat(Infinity),
        f32x4.lt(columns, f32x4.splat(<f32>width)),
      );
      let down = f32x4.splat((<f32>top - centreY) * placeWeight);
      for (let offset = at(0, top * width + x); offset < at(0, bottom * width); offset += at(0, width)) {
        const featureCost = i32x4.add(
          i32x4.add(pairDistance(features + offset, firstPair), pairDistance(second + offset, secondPair)),
          i32x4.add(pairDistance(third + offset, thirdPair), pairDistance(fourth + offset, fourthPair)),
        );
        const cost = f32x4.add(f32x4.convert_i32x4_s(featureCost), mulAdd(down, down, acrossCost));
        const least = v128.load(distances + offset);
        v128.store(labels + offset, v128.bitselect(label, v128.load(labels + offset), f32x4.lt(cost, least)));
        v128.store(distances + offset, f32x4.pmin(least, cost));
        down = f32x4.add(down, weights);
      }
    }
  }
}

/** The squared distance between the features of the two clusters of each edge. */
export function measureEdges(clusters: usize, first: usize, second: usize, count: i32, distances: usize): void {
  for (let edge = 0; edge < count; edge++) {
    const one = at(clusters, load<i32>(at(first, edge)) * CLUSTER_FLOATS);
    const other = at(clusters, load<i32>(at(second, edge)) * CLUSTER_FLOATS);
    const low = f32x4.sub(v128.load(one), v128.load(other));
    const high = f32x4.sub(v128.load(one, 16), v128.load(other, 16));
    store<f32>(at(distances, edge), sumLanes(mulAdd(low, low, square(high))));
  }
}
