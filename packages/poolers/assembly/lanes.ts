// Between the regions' rows and lane matrices, which hold four regions at once.
import { entry, rowOf } from '../../kernels/assembly/lane-matrix';
import { transposeBlock } from '../../kernels/assembly/multiply';
import { at, exp, log, mulAdd, scale } from '../../kernels/assembly/simd';
import { TILE } from './moments';

/** Anything larger, or not a number, can only come from a broken descriptor or an empty region, and becomes 0. */
const LARGEST: f32 = 1e15;
const TINY: f32 = 1e-30;

// @inline
function finiteOrZero(value: v128): v128 {
  return v128.and(value, f32x4.lt(f32x4.abs(value), f32x4.splat(LARGEST)));
}

/** Spreads four rows of tiles, `stride` values apart, over the lanes, dividing each by its own of four `divisors`. */
export function loadLanes(tiled: usize, stride: i32, size: i32, divisors: usize, constant: bool, matrix: usize): void {
  for (let row = 0; row < size; row++) {
    const band = row >> 2;
    const tilesAbove = ((band + 1) * (band + 1)) >> 2;
    const source = at(tiled, tilesAbove * TILE + (row & 3) * 8);
    for (let column = 0; column <= row; column += 4) {
      transposeBlock(at(source, (column >> 3) * TILE + (column & 7)), stride, entry(rowOf(matrix, row), column), 4);
    }
  }
  const factor = f32x4.div(f32x4.splat(1), v128.load(divisors));
  const end = rowOf(matrix, size);
  for (let value = matrix; value < end; value += 16)
    v128.store(value, finiteOrZero(f32x4.mul(v128.load(value), factor)));
  // Exactly 1, even for a region with no samples, so that standardising this column magnifies nothing.
  if (constant) v128.store(matrix, f32x4.splat(1));
}

/** Scales each lane's `count` values to a Euclidean length of 1. */
export function normaliseLanes(values: usize, count: i32): void {
  const end = entry(values, count);
  let sum = f32x4.splat(TINY);
  for (let value = values; value < end; value += 16) sum = mulAdd(v128.load(value), v128.load(value), sum);
  const factor = f32x4.div(f32x4.splat(1), f32x4.sqrt(sum));
  for (let value = values; value < end; value += 16) v128.store(value, f32x4.mul(v128.load(value), factor));
}

/** v becomes sign(v)·|v|^power. */
export function raiseLanes(values: usize, count: i32, power: f32): void {
  const end = entry(values, count);
  for (let address = values; address < end; address += 16) {
    const value = v128.load(address);
    const size = f32x4.abs(value);
    const raised = v128.and(exp(scale(log(size), power)), f32x4.gt(size, f32x4.splat(TINY)));
    v128.store(address, v128.or(raised, v128.xor(value, size)));
  }
}

/** Writes the lanes to four rows, `stride` values apart. `stride` is `count` rounded up to a multiple of 4. */
export function storeLanes(values: usize, count: i32, rows: usize, stride: i32): void {
  for (let index = 0; index < count; index++)
    v128.store(entry(values, index), finiteOrZero(v128.load(entry(values, index))));
  for (let index = 0; index < count; index += 4) transposeBlock(entry(values, index), 4, at(rows, index), stride);
}
