// Dense upright SIFT. All descriptors of one size share their cells, so each cell's histogram is summed once, on a
// lattice that holds the centres of all cells. A histogram is eight orientations: two vectors.
import { at, mulAdd, scale, sumLanes } from '../../kernels/assembly/simd';
import { differenceRow } from './spatial';

const BINS = 8;
const CELLS = 4;
const SIFT_LENGTH = CELLS * CELLS * BINS;
/** No value of a unit descriptor may exceed this, so that one strong edge does not rule it (Lowe 2004). */
const CLIP: f32 = 0.2;
/** Lowe's Gaussian window, two cells wide, at the inner and the outer cells. */
const INNER_WEIGHT: f32 = 0.96923;
const OUTER_WEIGHT: f32 = 0.75484;
const DIAGONAL: f32 = 0.70710678;
const TINY: f32 = 1e-12;

/** Splits each gradient between the two nearest of eight directions, as the sides of a parallelogram. */
function binGradients(across: usize, down: usize, width: i32, histograms: usize): void {
  const cosines = f32x4(1, DIAGONAL, 0, -DIAGONAL);
  const sines = f32x4(0, DIAGONAL, 1, DIAGONAL);
  const zero = f32x4.splat(0);
  for (let x = 0; x < width; x++) {
    const dx = v128.load32_splat(at(across, x));
    const dy = v128.load32_splat(at(down, x));
    const along = mulAdd(dx, cosines, f32x4.mul(dy, sines));
    const aside = f32x4.abs(f32x4.sub(f32x4.mul(dy, cosines), f32x4.mul(dx, sines)));
    v128.store(at(histograms, x * BINS), f32x4.pmax(f32x4.sub(along, aside), zero));
    v128.store(at(histograms, x * BINS), f32x4.pmax(f32x4.neg(f32x4.add(along, aside)), zero), 16);
  }
}

function filterAcross(
  histograms: usize,
  width: i32,
  taps: usize,
  tapCount: i32,
  origin: i32,
  pitch: i32,
  columns: i32,
  target: usize,
): void {
  for (let column = 0; column < columns; column++) {
    const left = origin + column * pitch;
    const end = min(tapCount, width - left);
    let front = f32x4.splat(0);
    let back = front;
    for (let tap = max(0, -left); tap < end; tap++) {
      const weight = v128.load32_splat(at(taps, tap));
      const histogram = at(histograms, (left + tap) * BINS);
      front = mulAdd(v128.load(histogram), weight, front);
      back = mulAdd(v128.load(histogram, 16), weight, back);
    }
    v128.store(at(target, column * BINS), front);
    v128.store(at(target, column * BINS), back, 16);
  }
}

/**
 * Sums the cells of a zeroed lattice. Along either axis, cell i weighs the pixels from `origin + i·pitch` on by `taps`.
 * `scratch` holds `10·(width + 4) + 8·columns` values.
 */
export function sumSiftCells(
  grey: usize,
  width: i32,
  height: i32,
  taps: usize,
  tapCount: i32,
  originX: i32,
  originY: i32,
  pitch: i32,
  columns: i32,
  rows: i32,
  lattice: usize,
  scratch: usize,
): void {
  const down = at(scratch, width + 4);
  const histograms = at(down, width + 4);
  const filtered = at(histograms, width * BINS);
  for (let y = max(0, originY); y < height; y++) {
    differenceRow(grey, width, height, y, scratch, down);
    binGradients(scratch, down, width, histograms);
    filterAcross(histograms, width, taps, tapCount, originX, pitch, columns, filtered);
    for (let row = min(rows - 1, (y - originY) / pitch); row >= 0 && y - originY - row * pitch < tapCount; row--) {
      const weight = v128.load32_splat(at(taps, y - originY - row * pitch));
      const cells = at(lattice, row * columns * BINS);
      for (let index = 0; index < columns * BINS; index += BINS) {
        const cell = at(cells, index);
        v128.store(cell, mulAdd(v128.load(at(filtered, index)), weight, v128.load(cell)));
        v128.store(cell, mulAdd(v128.load(at(filtered, index), 16), weight, v128.load(cell, 16)), 16);
      }
    }
  }
}

// @inline
function windowWeight(cell: i32): f32 {
  return cell == 0 || cell == CELLS - 1 ? OUTER_WEIGHT : INNER_WEIGHT;
}

/** Copies 4×4 weighted cells, `spacing` apart on the lattice. Returns the sum of their squares. */
// @inline
function gatherCells(corner: usize, columns: i32, spacing: i32, target: usize): f32 {
  let frontSquares = f32x4.splat(0);
  let backSquares = frontSquares;
  for (let row = 0; row < CELLS; row++) {
    for (let column = 0; column < CELLS; column++, target += 4 * BINS) {
      const cell = at(corner, (row * columns + column) * spacing * BINS);
      const weight = windowWeight(row) * windowWeight(column);
      const front = scale(v128.load(cell), weight);
      const back = scale(v128.load(cell, 16), weight);
      frontSquares = mulAdd(front, front, frontSquares);
      backSquares = mulAdd(back, back, backSquares);
      v128.store(target, front);
      v128.store(target, back, 16);
    }
  }
  return sumLanes(f32x4.add(frontSquares, backSquares));
}

/**
 * A descriptor of Euclidean `length` for each of `corners`, the lattice index of its upper left cell, in rows `stride`
 * values apart. With `root`, each value becomes its square root before the last scaling.
 */
export function assembleSift(
  lattice: usize,
  columns: i32,
  spacing: i32,
  corners: usize,
  count: i32,
  root: bool,
  length: f32,
  target: usize,
  stride: i32,
): void {
  for (let sample = 0; sample < count; sample++) {
    const first = at(target, sample * stride);
    const end = at(first, SIFT_LENGTH);
    const squares = gatherCells(at(lattice, load<i32>(at(corners, sample)) * BINS), columns, spacing, first);
    const limit = f32x4.splat(CLIP * sqrt<f32>(squares));
    let sums = f32x4.splat(TINY);
    for (let address = first; address < end; address += 16) {
      let values = f32x4.pmin(v128.load(address), limit);
      if (root) values = f32x4.sqrt(values);
      sums = mulAdd(values, values, sums);
      v128.store(address, values);
    }
    const factor = length / sqrt<f32>(sumLanes(sums));
    for (let address = first; address < end; address += 16) v128.store(address, scale(v128.load(address), factor));
  }
}
