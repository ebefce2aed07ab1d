// Single vectors. `count` is a multiple of 16.
import { at, mulAdd, sumLanes } from './simd';

export function dotProduct(first: usize, second: usize, count: i32): f32 {
  let sum0 = f32x4.splat(0);
  let sum1 = sum0;
  let sum2 = sum0;
  let sum3 = sum0;
  for (const end = at(first, count); first < end; first += 64, second += 64) {
    sum0 = mulAdd(v128.load(first), v128.load(second), sum0);
    sum1 = mulAdd(v128.load(first, 16), v128.load(second, 16), sum1);
    sum2 = mulAdd(v128.load(first, 32), v128.load(second, 32), sum2);
    sum3 = mulAdd(v128.load(first, 48), v128.load(second, 48), sum3);
  }
  return sumLanes(f32x4.add(f32x4.add(sum0, sum1), f32x4.add(sum2, sum3)));
}

/** target += source · factor. */
export function addMultiple(target: usize, source: usize, factor: f32, count: i32): void {
  const factors = f32x4.splat(factor);
  for (const end = at(target, count); target < end; target += 64, source += 64) {
    v128.store(target, mulAdd(v128.load(source), factors, v128.load(target)));
    v128.store(target, mulAdd(v128.load(source, 16), factors, v128.load(target, 16)), 16);
    v128.store(target, mulAdd(v128.load(source, 32), factors, v128.load(target, 32)), 32);
    v128.store(target, mulAdd(v128.load(source, 48), factors, v128.load(target, 48)), 48);
  }
}

/** (first, second) becomes (cosine·first − sine·second, sine·first + cosine·second). */
export function rotatePair(first: usize, second: usize, cosine: f32, sine: f32, count: i32): void {
  const cosines = f32x4.splat(cosine);
  const sines = f32x4.splat(sine);
  for (const end = at(first, count); first < end; first += 16, second += 16) {
    const upper = v128.load(first);
    const lower = v128.load(second);
    v128.store(first, f32x4.sub(f32x4.mul(cosines, upper), f32x4.mul(sines, lower)));
    v128.store(second, mulAdd(sines, upper, f32x4.mul(cosines, lower)));
  }
}
