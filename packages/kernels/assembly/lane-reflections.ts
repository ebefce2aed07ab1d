// Householder reflections H = I − u·uᵀ, with |u|² = 2 or u = 0, on lane matrices.
import { dot, entry, rowOf } from './lane-matrix';
import { mulAdd, scale } from './simd';

/** Rows with a smaller squared length are left as they are. */
const NEGLIGIBLE: f32 = 1e-30;

/** product = A·u, for the leading `count` rows and columns of A. Two rows at a time share their loads. */
function multiplySymmetric(matrix: usize, count: i32, u: usize, product: usize): void {
  if (count & 1) v128.store(product, f32x4.mul(v128.load(matrix), v128.load(u)));
  for (let row = count & 1; row < count; row += 2) {
    const upper = rowOf(matrix, row);
    const lower = entry(upper, row + 1);
    const end = entry(0, row);
    const upperFactor = v128.load(u + end);
    const lowerFactor = v128.load(u + end, 16);
    const between = v128.load(lower + end);
    let upperSum = mulAdd(v128.load(upper + end), upperFactor, f32x4.mul(between, lowerFactor));
    let lowerSum = mulAdd(v128.load(lower + end, 16), lowerFactor, f32x4.mul(between, upperFactor));
    for (let offset: usize = 0; offset < end; offset += 16) {
      const upperValue = v128.load(upper + offset);
      const lowerValue = v128.load(lower + offset);
      const factor = v128.load(u + offset);
      upperSum = mulAdd(upperValue, factor, upperSum);
      lowerSum = mulAdd(lowerValue, factor, lowerSum);
      const mirrored = mulAdd(upperValue, upperFactor, f32x4.mul(lowerValue, lowerFactor));
      v128.store(product + offset, f32x4.add(v128.load(product + offset), mirrored));
    }
    v128.store(product + end, upperSum);
    v128.store(product + end, lowerSum, 16);
  }
}

// @inline
function subtractPair(target: usize, first: v128, firstFactor: v128, second: v128, secondFactor: v128): void {
  v128.store(target, f32x4.sub(v128.load(target), mulAdd(first, firstFactor, f32x4.mul(second, secondFactor))));
}

/** A −= u·wᵀ + w·uᵀ, on the leading `count` rows. */
function subtractOuterProducts(matrix: usize, count: i32, u: usize, w: usize): void {
  if (count & 1) subtractPair(matrix, v128.load(u), v128.load(w), v128.load(w), v128.load(u));
  for (let row = count & 1; row < count; row += 2) {
    const upper = rowOf(matrix, row);
    const lower = entry(upper, row + 1);
    const last = entry(0, row);
    const upperU = v128.load(u + last);
    const upperW = v128.load(w + last);
    const lowerU = v128.load(u + last, 16);
    const lowerW = v128.load(w + last, 16);
    for (let offset: usize = 0; offset <= last; offset += 16) {
      const columnU = v128.load(u + offset);
      const columnW = v128.load(w + offset);
      subtractPair(upper + offset, columnU, upperW, columnW, upperU);
      subtractPair(lower + offset, columnU, lowerW, columnW, lowerU);
    }
    subtractPair(lower + last + 16, lowerU, lowerW, lowerW, lowerU);
  }
}

/** A = H·A·H on the leading `count` rows and columns. `scratch` holds `count` vectors. */
function reflectBlock(matrix: usize, count: i32, u: usize, scratch: usize): void {
  multiplySymmetric(matrix, count, u, scratch);
  addMultiple(scratch, u, scale(dot(u, scratch, count), -0.5), count);
  subtractOuterProducts(matrix, count, u, scratch);
}

// @inline
function addMultiple(target: usize, source: usize, factor: v128, count: i32): void {
  for (let index = 0; index < count; index++) {
    v128.store(entry(target, index), mulAdd(v128.load(entry(source, index)), factor, v128.load(entry(target, index))));
  }
}

/**
 * Reflects A into a tridiagonal T. T's diagonal replaces A's, `beside[row]` gets the entry left of it, and the rest of
 * each row holds the u that cleared it. `scratch` holds `size` vectors.
 */
export function tridiagonalise(matrix: usize, size: i32, beside: usize, scratch: usize): void {
  v128.store(beside, f32x4.splat(0));
  for (let row = size - 1; row >= 1; row--) {
    const u = rowOf(matrix, row);
    const lengthSquared = dot(u, u, row);
    const last = v128.load(entry(u, row - 1));
    // The length takes the sign of the last entry, so that adding them cancels nothing.
    const length = v128.or(f32x4.sqrt(lengthSquared), v128.and(last, f32x4.splat(-0.0)));
    v128.store(entry(beside, row), f32x4.neg(length));
    v128.store(entry(u, row - 1), f32x4.add(last, length));
    const factor = v128.and(
      f32x4.div(f32x4.splat(1), f32x4.sqrt(mulAdd(last, length, lengthSquared))),
      f32x4.gt(lengthSquared, f32x4.splat(NEGLIGIBLE)),
    );
    for (let index = 0; index < row; index++)
      v128.store(entry(u, index), f32x4.mul(v128.load(entry(u, index)), factor));
    reflectBlock(matrix, row, u, scratch);
  }
}

/** Takes a symmetric matrix from T's basis back to A's, by the reflections that `tridiagonalise` left. */
export function reflectBack(matrix: usize, size: i32, reflections: usize, scratch: usize): void {
  for (let count = 1; count < size; count++) {
    const u = rowOf(reflections, count);
    reflectBlock(matrix, count, u, scratch);
    let row = count;
    for (; row + 2 <= size; row += 2) reflectTwoRows(rowOf(matrix, row), rowOf(matrix, row + 1), u, count);
    if (row < size) addMultiple(rowOf(matrix, row), u, f32x4.neg(dot(rowOf(matrix, row), u, count)), count);
  }
}

// @inline
function reflectTwoRows(upper: usize, lower: usize, u: usize, count: i32): void {
  const end = entry(0, count);
  let upperSum = f32x4.splat(0);
  let lowerSum = upperSum;
  for (let offset: usize = 0; offset < end; offset += 16) {
    const factor = v128.load(u + offset);
    upperSum = mulAdd(v128.load(upper + offset), factor, upperSum);
    lowerSum = mulAdd(v128.load(lower + offset), factor, lowerSum);
  }
  for (let offset: usize = 0; offset < end; offset += 16) {
    const factor = v128.load(u + offset);
    v128.store(upper + offset, f32x4.sub(v128.load(upper + offset), f32x4.mul(factor, upperSum)));
    v128.store(lower + offset, f32x4.sub(v128.load(lower + offset), f32x4.mul(factor, lowerSum)));
  }
}
