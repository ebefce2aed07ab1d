// The matrix logarithm with no eigenvectors and no iteration, so that four matrices can share every step.
// Reflections make A a tridiagonal T. Then ln T = ∫ (s/(1 + s)·I − s·(T + s·I)⁻¹) d(ln s), which the trapezoid rule gives
// within 1e-4 from some fifteen inverses; each costs only size², as T is tridiagonal.
import { addRidge, addToDiagonal, entry, rowOf, trace } from './lane-matrix';
import { reflectBack, tridiagonalise } from './lane-reflections';
import { log, mulAdd, scale, square } from './simd';

/** Between one shift s and the next: e^STEP. */
const GROWTH: f32 = 4;
const STEP: f32 = 1.3862944;
/** How far the shifts reach beyond the eigenvalues. Each endless tail beyond is matched by one more inverse. */
const MARGIN: f32 = 4;
/** Covers the widest span that `addRidge` leaves, and ends the loop on input that is not finite. */
const MOST_SHIFTS = 16;

/** sum −= weight·(T + shift·I)⁻¹. `scratch` holds `2·size` vectors. */
function subtractInverse(
  reduced: usize,
  beside: usize,
  size: i32,
  shift: v128,
  weight: v128,
  sum: usize,
  scratch: usize,
): void {
  // T + shift·I = U·D·Uᵀ, from the last row up. Each row of the inverse is then a multiple of the row above.
  const inversePivots = scratch;
  const current = entry(scratch, size);
  let loss = f32x4.splat(0);
  for (let row = size - 1; row >= 0; row--) {
    const pivot = f32x4.sub(f32x4.add(v128.load(entry(rowOf(reduced, row), row)), shift), loss);
    const inverse = f32x4.div(f32x4.splat(1), f32x4.pmax(shift, pivot));
    v128.store(entry(inversePivots, row), inverse);
    loss = f32x4.mul(square(v128.load(entry(beside, row))), inverse);
  }
  let diagonal = f32x4.splat(0);
  for (let row = 0; row < size; row++) {
    const inverse = v128.load(entry(inversePivots, row));
    const ratio = f32x4.neg(f32x4.mul(v128.load(entry(beside, row)), inverse));
    const target = rowOf(sum, row);
    const end = entry(0, row);
    for (let offset: usize = 0; offset < end; offset += 16) {
      const value = f32x4.mul(v128.load(current + offset), ratio);
      v128.store(current + offset, value);
      v128.store(target + offset, f32x4.sub(v128.load(target + offset), value));
    }
    diagonal = mulAdd(square(ratio), diagonal, f32x4.mul(inverse, weight));
    v128.store(current + end, diagonal);
    v128.store(target + end, f32x4.sub(v128.load(target + end), diagonal));
  }
}

/**
 * Turns each positive semi-definite A of a lane matrix into ln(A + ridge·I).
 * `scratch` holds a lane matrix and `3·size` more vectors.
 */
export function logarithmLanes(matrix: usize, size: i32, ridge: f32, scratch: usize): void {
  const reduced = scratch;
  const beside = rowOf(reduced, size);
  const work = entry(beside, size);
  let shift = scale(addRidge(matrix, size, ridge), 1 / MARGIN);
  const largestShift = scale(trace(matrix, size), MARGIN);
  memory.copy(reduced, matrix, beside - reduced);
  memory.fill(matrix, 0, beside - reduced);
  tridiagonalise(reduced, size, beside, work);

  // The lower tail, Σ s/(x + s) over s = shift/GROWTH^k, agrees to second order with one term of this shift and weight.
  const lowerWeight = scale(shift, STEP / (GROWTH - 1));
  subtractInverse(reduced, beside, size, scale(shift, 1 / (GROWTH + 1)), lowerWeight, matrix, work);
  let shifts = 0;
  do {
    subtractInverse(reduced, beside, size, shift, scale(shift, STEP), matrix, work);
    shift = scale(shift, GROWTH);
  } while (++shifts < MOST_SHIFTS && v128.any_true(f32x4.lt(shift, scale(largestShift, GROWTH))));

  // Likewise the upper tail, Σ x/(x + s) over s = shift·GROWTH^k, which is height · (1 − pole/(x + pole)).
  const height: f32 = (STEP * (GROWTH + 1)) / (GROWTH - 1);
  const pole = scale(shift, (GROWTH + 1) / GROWTH);
  subtractInverse(reduced, beside, size, pole, scale(pole, height), matrix, work);
  addToDiagonal(matrix, size, f32x4.add(log(shift), f32x4.splat(height - STEP / 2)));
  reflectBack(matrix, size, reduced, work);
}
