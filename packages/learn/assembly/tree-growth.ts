// Fitting of boosted trees. Samples are rows of `columns` bin numbers, a byte each. A "slope" is a pair of floats:
// the first and second derivative of the loss. A histogram holds a summed slope per column and bin.
import { at, exp } from '../../kernels/assembly/simd';

const BINS = 64;
const SLOPE_BYTES = 8;
const COLUMN_BYTES = BINS * SLOPE_BYTES;

export function treeBinCount(): i32 {
  return BINS;
}

/** A value's bin is the number of its column's thresholds that lie below it. Each column has `BINS` of them, rising. */
export function binRows(values: usize, rows: i32, columns: i32, thresholds: usize, bins: usize, stride: i32): void {
  for (let row = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++) {
      const value = load<f32>(at(values, row * columns + column));
      const own = at(thresholds, column * BINS);
      let bin = 0;
      for (let step = BINS >> 1; step > 0; step >>= 1) bin += step * i32(value > load<f32>(at(own, bin + step - 1)));
      store<u8>(bins + row * stride + column, bin);
    }
  }
}

export function lossSlopes(
  sums: usize,
  targets: usize,
  weights: usize,
  rows: i32,
  logistic: bool,
  slopes: usize,
): void {
  const one = f32x4.splat(1);
  for (let row = 0; row < rows; row += 4) {
    const weight = v128.load(at(weights, row));
    let prediction = v128.load(at(sums, row));
    let second = weight;
    if (logistic) {
      prediction = f32x4.div(one, f32x4.add(one, exp(f32x4.neg(prediction))));
      second = f32x4.mul(weight, f32x4.mul(prediction, f32x4.sub(one, prediction)));
    }
    const first = f32x4.mul(weight, f32x4.sub(prediction, v128.load(at(targets, row))));
    v128.store(slopes + row * SLOPE_BYTES, v128.shuffle<f32>(first, second, 0, 4, 1, 5));
    v128.store(slopes + row * SLOPE_BYTES, v128.shuffle<f32>(first, second, 2, 6, 3, 7), 16);
  }
}

// @inline
function addSlope(sum: usize, slope: v128): void {
  v128.store64_lane(sum, f32x4.add(v128.load64_zero(sum), slope), 0);
}

/** The histogram of the `count` rows listed at `listed`. `columns` is a multiple of four. */
export function fillHistogram(
  bins: usize,
  columns: i32,
  slopes: usize,
  listed: usize,
  count: i32,
  histogram: usize,
): void {
  memory.fill(histogram, 0, columns * COLUMN_BYTES);
  for (let index = 0; index < count; index++) {
    const row = load<i32>(at(listed, index));
    const slope = v128.load64_zero(slopes + row * SLOPE_BYTES);
    const end = bins + (row + 1) * columns;
    for (let bin = end - columns, sums = histogram; bin < end; bin += 4, sums += 4 * COLUMN_BYTES) {
      addSlope(sums + <usize>load<u8>(bin) * SLOPE_BYTES, slope);
      addSlope(sums + <usize>load<u8>(bin, 1) * SLOPE_BYTES + COLUMN_BYTES, slope);
      addSlope(sums + <usize>load<u8>(bin, 2) * SLOPE_BYTES + 2 * COLUMN_BYTES, slope);
      addSlope(sums + <usize>load<u8>(bin, 3) * SLOPE_BYTES + 3 * COLUMN_BYTES, slope);
    }
  }
}

export function subtractHistogram(whole: usize, part: usize, columns: i32): void {
  for (let offset = 0; offset < columns * COLUMN_BYTES; offset += 16) {
    v128.store(whole + offset, f32x4.sub(v128.load(whole + offset), v128.load(part + offset)));
  }
}

/** Adds to `gains`, per column and bin, twice the loss that a node saves by splitting above that bin, plus a constant. */
export function addSplitGains(histogram: usize, columns: i32, damping: f32, gains: usize): void {
  const zero = f32x4.splat(0);
  let total = zero;
  for (let bin = 0; bin < BINS; bin++) total = f32x4.add(total, v128.load64_zero(histogram + bin * SLOPE_BYTES));
  for (let column = 0; column < columns; column++) {
    let lower = zero;
    for (let cell = column * BINS; cell < (column + 1) * BINS; cell++) {
      lower = f32x4.add(lower, v128.load64_zero(histogram + cell * SLOPE_BYTES));
      const upper = f32x4.sub(total, lower);
      const firsts = v128.shuffle<f32>(lower, upper, 0, 4, 0, 4);
      const seconds = f32x4.pmax(v128.shuffle<f32>(lower, upper, 1, 5, 1, 5), zero);
      const sides = f32x4.div(f32x4.mul(firsts, firsts), f32x4.add(seconds, f32x4.splat(damping)));
      const gain = f32x4.extract_lane(sides, 0) + f32x4.extract_lane(sides, 1);
      store<f32>(at(gains, cell), load<f32>(at(gains, cell)) + gain);
    }
  }
}

/**
 * Moves the listed rows whose bin is above `bin` to the end of the list, keeping their order, and counts the others.
 * `column` is the address of the first row's bin.
 */
export function splitRows(column: usize, columns: i32, bin: i32, listed: usize, count: i32, scratch: usize): i32 {
  let lower = 0;
  for (let index = 0; index < count; index++) {
    const row = load<i32>(at(listed, index));
    store<i32>(at(listed, lower), row);
    store<i32>(at(scratch, index - lower), row);
    lower += i32(<i32>load<u8>(column + row * columns) <= bin);
  }
  memory.copy(at(listed, lower), scratch, (count - lower) << 2);
  return lower;
}

/** Writes each row's leaf as a byte, and adds its slope to that leaf's. A split is `column · BINS + bin`. */
export function assignLeaves(
  bins: usize,
  rows: i32,
  columns: i32,
  splits: usize,
  depth: i32,
  slopes: usize,
  leafOfRow: usize,
  leafSlopes: usize,
): void {
  for (let row = 0; row < rows; row++) {
    let leaf = 0;
    for (let level = 0; level < depth; level++) {
      const split = load<u32>(at(splits, level));
      leaf = 2 * leaf + i32(<u32>load<u8>(bins + row * columns + split / BINS) > split % BINS);
    }
    store<u8>(leafOfRow + row, leaf);
    addSlope(leafSlopes + leaf * SLOPE_BYTES, v128.load64_zero(slopes + row * SLOPE_BYTES));
  }
}

export function addLeafValues(leafOfRow: usize, rows: i32, values: usize, sums: usize): void {
  for (let row = 0; row < rows; row++) {
    store<f32>(at(sums, row), load<f32>(at(sums, row)) + load<f32>(at(values, load<u8>(leafOfRow + row))));
  }
}
