import { at, mulAdd, square } from '../../kernels/assembly/simd';

/** One channel of RGB bytes, as floats. */
export function extractChannel(bytes: usize, plane: usize, pixels: i32): void {
  const everyThird = i8x16(0, -1, -1, -1, 3, -1, -1, -1, 6, -1, -1, -1, 9, -1, -1, -1);
  for (let pixel = 0; pixel < pixels; pixel += 4) {
    v128.store(
      at(plane, pixel),
      f32x4.convert_i32x4_s(v128.swizzle(v128.load(bytes + <usize>(3 * pixel)), everyThird)),
    );
  }
}

// @inline
function change(plane: usize, index: i32, step: i32): v128 {
  return f32x4.sub(v128.load(at(plane, index + step)), v128.load(at(plane, index)));
}

export function colorDistances(
  red: usize,
  green: usize,
  blue: usize,
  first: i32,
  step: i32,
  weights: usize,
  count: i32,
): void {
  for (let index = 0; index < count; index += 4) {
    const ofRed = change(red, first + index, step);
    const ofGreen = change(green, first + index, step);
    const ofBlue = change(blue, first + index, step);
    v128.store(at(weights, index), f32x4.sqrt(mulAdd(ofRed, ofRed, mulAdd(ofGreen, ofGreen, square(ofBlue)))));
  }
}

/** Whether all are finite and not negative. Turns −0 into 0, since weights are sorted by their bits. */
export function checkWeights(weights: usize, count: i32): bool {
  const zero = f32x4.splat(0);
  const infinity = f32x4.splat(Infinity);
  let valid = i32x4.splat(-1);
  v128.store(at(weights, count), zero);
  for (let index = 0; index < count; index += 4) {
    const weight = v128.load(at(weights, index));
    valid = v128.and(valid, v128.and(f32x4.ge(weight, zero), f32x4.lt(weight, infinity)));
    v128.store(at(weights, index), f32x4.abs(weight));
  }
  return i32x4.all_true(valid);
}
