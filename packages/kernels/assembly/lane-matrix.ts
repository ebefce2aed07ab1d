// A lane matrix is four symmetric or triangular matrices, one in each SIMD lane. It holds the lower triangle row by
// row, a vector an entry. All four take the same steps, so small matrices use the whole vector with no shuffling.
import { mulAdd } from './simd';

/** The address of vector `index`. */
// @inline
export function entry(vectors: usize, index: i32): usize {
  return vectors + ((<usize>index) << 4);
}

// @inline
export function rowOf(matrix: usize, row: i32): usize {
  return entry(matrix, (row * (row + 1)) >> 1);
}

/** Lane by lane. */
// @inline
export function dot(first: usize, second: usize, count: i32): v128 {
  let even = f32x4.splat(0);
  let odd = even;
  const end = entry(first, count & ~1);
  for (; first < end; first += 32, second += 32) {
    even = mulAdd(v128.load(first), v128.load(second), even);
    odd = mulAdd(v128.load(first, 16), v128.load(second, 16), odd);
  }
  if (count & 1) even = mulAdd(v128.load(first), v128.load(second), even);
  return f32x4.add(even, odd);
}

export function trace(matrix: usize, size: i32): v128 {
  let sum = f32x4.splat(0);
  for (let row = 0; row < size; row++) sum = f32x4.add(sum, v128.load(entry(rowOf(matrix, row), row)));
  return sum;
}

export function addToDiagonal(matrix: usize, size: i32, value: v128): void {
  for (let row = 0; row < size; row++) {
    const diagonal = entry(rowOf(matrix, row), row);
    v128.store(diagonal, f32x4.add(v128.load(diagonal), value));
  }
}

/** Rounding can push the eigenvalues of a single-precision matrix this far below zero, as a share of its trace. */
const ROUNDING: f32 = 1e-6;

/** Adds `ridge` to the diagonal, or more where rounding would swallow it. Returns what it added. */
export function addRidge(matrix: usize, size: i32, ridge: f32): v128 {
  const added = f32x4.pmax(f32x4.splat(ridge), f32x4.mul(trace(matrix, size), f32x4.splat(ROUNDING)));
  addToDiagonal(matrix, size, added);
  return added;
}
