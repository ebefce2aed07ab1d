// Feature maps: a row per cell and a column per channel. `addRows`, `sumColumns` and `mixColumns` need a number of
// columns that is a multiple of four.
import { at, exp, mulAdd, scale, sumLanes } from '../../kernels/assembly/simd';

/** Row i of `target` becomes row `listed[i]` of `source`, or zeros where that is negative. */
export function gatherRows(source: usize, columns: i32, listed: usize, count: i32, target: usize): void {
  for (let index = 0; index < count; index++) {
    const row = load<i32>(at(listed, index));
    const from = at(source, row * columns);
    const to = at(target, index * columns);
    if (row < 0) for (let column = 0; column < columns; column += 4) v128.store(at(to, column), f32x4.splat(0));
    else for (let column = 0; column < columns; column += 4) v128.store(at(to, column), v128.load(at(from, column)));
  }
}

/**
 * For each i, adds row `sourceRows[i]` of `source`, times `factor`, to row `targetRows[i]` of `target`, unless that is
 * negative. With `sourceRows` 0, it adds row i.
 */
export function addRows(
  source: usize,
  sourceRows: usize,
  target: usize,
  targetRows: usize,
  count: i32,
  columns: i32,
  factor: f32,
): void {
  for (let index = 0; index < count; index++) {
    const row = load<i32>(at(targetRows, index));
    if (row < 0) continue;
    const from = at(source, (sourceRows ? load<i32>(at(sourceRows, index)) : index) * columns);
    const to = at(target, row * columns);
    for (let column = 0; column < columns; column += 4) {
      v128.store(at(to, column), f32x4.add(v128.load(at(to, column)), scale(v128.load(at(from, column)), factor)));
    }
  }
}

/** Adds each column's sum of `first` to `sums`, and its sum of first·second to `products`. */
export function sumColumns(first: usize, second: usize, rows: i32, columns: i32, sums: usize, products: usize): void {
  for (let row = 0; row < rows; row++) {
    for (let column = 0; column < columns; column += 4) {
      const value = v128.load(at(first, row * columns + column));
      const other = v128.load(at(second, row * columns + column));
      v128.store(at(sums, column), f32x4.add(v128.load(at(sums, column)), value));
      v128.store(at(products, column), mulAdd(value, other, v128.load(at(products, column))));
    }
  }
}

/** max(first·firstFactor + second·secondFactor + offset, least), with factors and offsets by column. */
export function mixColumns(
  first: usize,
  firstFactors: usize,
  second: usize,
  secondFactors: usize,
  offsets: usize,
  least: f32,
  rows: i32,
  columns: i32,
  target: usize,
): void {
  for (let row = 0; row < rows; row++) {
    for (let column = 0; column < columns; column += 4) {
      const index = row * columns + column;
      let sum = mulAdd(
        v128.load(at(first, index)),
        v128.load(at(firstFactors, column)),
        v128.load(at(offsets, column)),
      );
      sum = mulAdd(v128.load(at(second, index)), v128.load(at(secondFactors, column)), sum);
      v128.store(at(target, index), f32x4.pmax(sum, f32x4.splat(least)));
    }
  }
}

/** Shares far smaller than this power of e would be subnormal floats, which are very slow. */
const LEAST_POWER: f32 = -40;

/** Turns each row of scores into shares that sum to 1, in place. */
export function softmaxRows(values: usize, rows: i32, columns: i32): void {
  const last = (columns - 1) & ~3;
  const inRow = i32x4.lt_s(i32x4(0, 1, 2, 3), i32x4.splat(columns - last));
  for (let row = 0; row < rows; row++) {
    const first = at(values, row * columns);
    const end = at(first, last);
    const lastScores = v128.load(end);
    let peaks = v128.bitselect(lastScores, f32x4.splat(-Infinity), inRow);
    for (let four = first; four < end; four += 16) peaks = f32x4.pmax(peaks, v128.load(four));
    peaks = f32x4.pmax(peaks, v128.shuffle<f32>(peaks, peaks, 2, 3, 0, 1));
    peaks = f32x4.pmax(peaks, v128.shuffle<f32>(peaks, peaks, 1, 0, 3, 2));

    const lastPowers = v128.and(exp(f32x4.pmax(f32x4.sub(lastScores, peaks), f32x4.splat(LEAST_POWER))), inRow);
    let totals = lastPowers;
    for (let four = first; four < end; four += 16) {
      const powers = exp(f32x4.pmax(f32x4.sub(v128.load(four), peaks), f32x4.splat(LEAST_POWER)));
      v128.store(four, powers);
      totals = f32x4.add(totals, powers);
    }
    const share: f32 = 1 / sumLanes(totals);
    for (let four = first; four < end; four += 16) v128.store(four, scale(v128.load(four), share));
    v128.store(end, v128.bitselect(scale(lastPowers, share), lastScores, inRow));
  }
}

/** Multiplies each row by its factor, in place. */
export function scaleRows(values: usize, rows: i32, columns: i32, factors: usize): void {
  for (let row = 0; row < rows; row++) {
    const factor = load<f32>(at(factors, row));
    for (let index = row * columns; index < (row + 1) * columns; index++) {
      store<f32>(at(values, index), factor * load<f32>(at(values, index)));
    }
  }
}

/** target = target·keep + source·factor. */
export function blend(target: usize, keep: f32, source: usize, factor: f32, count: i32): void {
  for (let index = 0; index < count; index += 4) {
    const kept = scale(v128.load(at(target, index)), keep);
    v128.store(at(target, index), f32x4.add(kept, scale(v128.load(at(source, index)), factor)));
  }
}
