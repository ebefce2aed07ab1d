import { at, mulAdd } from './simd';

/** Sixteen values: `centre` times the first tap, and each pair around it times the next. `pairs` holds their offsets. */
// @inline
function convolveBlock(centre: usize, pairs: usize, taps: usize, radius: i32, target: usize): void {
  const centreTap = v128.load32_splat(taps);
  let first = f32x4.mul(v128.load(centre), centreTap);
  let second = f32x4.mul(v128.load(centre, 16), centreTap);
  let third = f32x4.mul(v128.load(centre, 32), centreTap);
  let fourth = f32x4.mul(v128.load(centre, 48), centreTap);
  for (let k = 0; k < radius; k++) {
    const before = centre + load<usize>(at(pairs, 2 * k));
    const after = centre + load<usize>(at(pairs, 2 * k), 4);
    const tap = v128.load32_splat(at(taps, k), 4);
    first = mulAdd(f32x4.add(v128.load(before), v128.load(after)), tap, first);
    second = mulAdd(f32x4.add(v128.load(before, 16), v128.load(after, 16)), tap, second);
    third = mulAdd(f32x4.add(v128.load(before, 32), v128.load(after, 32)), tap, third);
    fourth = mulAdd(f32x4.add(v128.load(before, 48), v128.load(after, 48)), tap, fourth);
  }
  v128.store(target, first);
  v128.store(target, second, 16);
  v128.store(target, third, 32);
  v128.store(target, fourth, 48);
}

/**
 * Convolves a plane with a symmetric kernel down and across, repeating the edge pixels.
 * `taps` holds the centre and one side; `scratch` has room for `width + 6·radius + 16` values.
 * `target` must not be `source`.
 */
export function convolveSymmetric(
  source: usize,
  target: usize,
  width: i32,
  height: i32,
  taps: usize,
  radius: i32,
  scratch: usize,
): void {
  const down = scratch;
  const across = at(down, 2 * radius);
  const row = at(across, 3 * radius);
  for (let k = 1; k <= radius; k++) {
    store<i32>(at(across, 2 * k - 2), -4 * k);
    store<i32>(at(across, 2 * k - 1), 4 * k);
  }
  for (let y = 0; y < height; y++) {
    for (let k = 1; k <= radius; k++) {
      store<i32>(at(down, 2 * k - 2), -4 * width * min(k, y));
      store<i32>(at(down, 2 * k - 1), 4 * width * min(k, height - 1 - y));
    }
    for (let x = 0; x < width; x += 16) convolveBlock(at(source, y * width + x), down, taps, radius, at(row, x));
    for (let k = 1; k <= radius; k++) {
      store<f32>(at(row, -k), load<f32>(row));
      store<f32>(at(row, width - 1 + k), load<f32>(at(row, width - 1)));
    }
    for (let x = 0; x < width; x += 16) convolveBlock(at(row, x), across, taps, radius, at(target, y * width + x));
  }
}
