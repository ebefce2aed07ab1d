import { addRidge, dot, entry, rowOf } from './lane-matrix';
import { log, mulAdd } from './simd';

/**
 * Turns each positive semi-definite A of a lane matrix into the Cholesky factor of A + ridge·I, with the logarithm of
 * its diagonal (Lin 2019, "Riemannian geometry of symmetric positive definite matrices via Cholesky decomposition").
 */
export function logCholeskyLanes(matrix: usize, size: i32, ridge: f32): void {
  const smallestPivot = addRidge(matrix, size, ridge);
  for (let column = 0; column < size; column++) {
    const pivotRow = rowOf(matrix, column);
    const pivot = f32x4.sub(v128.load(entry(pivotRow, column)), dot(pivotRow, pivotRow, column));
    const root = f32x4.sqrt(f32x4.pmax(smallestPivot, pivot));
    const inverse = f32x4.div(f32x4.splat(1), root);
    v128.store(entry(pivotRow, column), log(root));

    let row = column + 1;
    for (; row + 4 <= size; row += 4) eliminateFour(matrix, row, column, inverse);
    for (; row < size; row++) {
      const values = rowOf(matrix, row);
      finish(entry(values, column), dot(values, pivotRow, column), inverse);
    }
  }
}

// @inline
function finish(target: usize, known: v128, inversePivot: v128): void {
  v128.store(target, f32x4.mul(f32x4.sub(v128.load(target), known), inversePivot));
}

/** Four rows at a time share the loads of the pivot's row. */
// @inline
function eliminateFour(matrix: usize, row: i32, column: i32, inversePivot: v128): void {
  const pivotRow = rowOf(matrix, column);
  const row0 = rowOf(matrix, row);
  const row1 = entry(row0, row + 1);
  const row2 = entry(row1, row + 2);
  const row3 = entry(row2, row + 3);
  let sum0 = f32x4.splat(0);
  let sum1 = sum0;
  let sum2 = sum0;
  let sum3 = sum0;
  const end = entry(0, column);
  for (let offset: usize = 0; offset < end; offset += 16) {
    const factor = v128.load(pivotRow + offset);
    sum0 = mulAdd(v128.load(row0 + offset), factor, sum0);
    sum1 = mulAdd(v128.load(row1 + offset), factor, sum1);
    sum2 = mulAdd(v128.load(row2 + offset), factor, sum2);
    sum3 = mulAdd(v128.load(row3 + offset), factor, sum3);
  }
  finish(row0 + end, sum0, inversePivot);
  finish(row1 + end, sum1, inversePivot);
  finish(row2 + end, sum2, inversePivot);
  finish(row3 + end, sum3, inversePivot);
}
