// Arithmetic on whole planes. Each kernel handles `count` values, rounded up to whole vectors.
import { at, exp, log, mulAdd, sumLanes } from '../../kernels/assembly/simd';

/** target = source · factor + offset, held within `low` and `high`. NaN becomes `low`. */
export function affine(source: usize, factor: f32, offset: f32, low: f32, high: f32, target: usize, count: i32): void {
  for (let index = 0; index < count; index += 4) {
    const value = mulAdd(v128.load(at(source, index)), f32x4.splat(factor), f32x4.splat(offset));
    v128.store(at(target, index), f32x4.pmin(f32x4.splat(high), f32x4.pmax(f32x4.splat(low), value)));
  }
}

/** target = first + second · factor. */
export function addScaled(first: usize, second: usize, factor: f32, target: usize, count: i32): void {
  for (let index = 0; index < count; index += 4) {
    const sum = mulAdd(v128.load(at(second, index)), f32x4.splat(factor), v128.load(at(first, index)));
    v128.store(at(target, index), sum);
  }
}

export function product(first: usize, second: usize, target: usize, count: i32): void {
  for (let index = 0; index < count; index += 4) {
    v128.store(at(target, index), f32x4.mul(v128.load(at(first, index)), v128.load(at(second, index))));
  }
}

export function quotient(first: usize, second: usize, target: usize, count: i32): void {
  for (let index = 0; index < count; index += 4) {
    v128.store(at(target, index), f32x4.div(v128.load(at(first, index)), v128.load(at(second, index))));
  }
}

export function minimum(first: usize, second: usize, target: usize, count: i32): void {
  for (let index = 0; index < count; index += 4) {
    v128.store(at(target, index), f32x4.pmin(v128.load(at(first, index)), v128.load(at(second, index))));
  }
}

export function absolute(source: usize, target: usize, count: i32): void {
  for (let index = 0; index < count; index += 4) v128.store(at(target, index), f32x4.abs(v128.load(at(source, index))));
}

/** Negative values count as 0. */
export function squareRoot(source: usize, target: usize, count: i32): void {
  for (let index = 0; index < count; index += 4) {
    v128.store(at(target, index), f32x4.sqrt(f32x4.pmax(f32x4.splat(0), v128.load(at(source, index)))));
  }
}

/** target = ln(source + offset). */
export function logarithm(source: usize, offset: f32, target: usize, count: i32): void {
  for (let index = 0; index < count; index += 4) {
    v128.store(at(target, index), log(f32x4.add(v128.load(at(source, index)), f32x4.splat(offset))));
  }
}

/** target = exp(source · factor). */
export function exponential(source: usize, factor: f32, target: usize, count: i32): void {
  for (let index = 0; index < count; index += 4) {
    v128.store(at(target, index), exp(f32x4.mul(v128.load(at(source, index)), f32x4.splat(factor))));
  }
}

/** target = tanh(source · factor). */
export function hyperbolicTangent(source: usize, factor: f32, target: usize, count: i32): void {
  const one = f32x4.splat(1);
  for (let index = 0; index < count; index += 4) {
    const growth = exp(f32x4.mul(v128.load(at(source, index)), f32x4.splat(2 * factor)));
    v128.store(at(target, index), f32x4.div(f32x4.sub(growth, one), f32x4.add(growth, one)));
  }
}

/** The sum of exactly `count` values. */
export function total(source: usize, count: i32): f32 {
  let sums = f32x4.splat(0);
  let index = 0;
  for (; index + 4 <= count; index += 4) sums = f32x4.add(sums, v128.load(at(source, index)));
  let sum = sumLanes(sums);
  for (; index < count; index++) sum += load<f32>(at(source, index));
  return sum;
}
