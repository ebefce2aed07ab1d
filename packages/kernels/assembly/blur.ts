import { at, mulAdd } from './simd';

/**
 * Convolves a plane with a symmetric kernel down and across, repeating the edge pixels.
 * `taps` holds the centre and one side; `row` is scratch for `width + 2·radius + 8` values.
 * `target` must not be `source`.
 */
export function convolveSymmetric(
  source: usize,
  target: usize,
  width: i32,
  height: i32,
  taps: usize,
  radius: i32,
  row: usize,
): void {
  const middle = at(row, radius);
  const centreTap = v128.load32_splat(taps);
  for (let y = 0; y < height; y++) {
    const centre = at(source, y * width);
    for (let x = 0; x < width; x += 8) {
      let left = f32x4.mul(v128.load(at(centre, x)), centreTap);
      let right = f32x4.mul(v128.load(at(centre, x), 16), centreTap);
      for (let k = 1; k <= radius; k++) {
        const above = at(source, max(y - k, 0) * width + x);
        const below = at(source, min(y + k, height - 1) * width + x);
        const tap = v128.load32_splat(at(taps, k));
        left = mulAdd(f32x4.add(v128.load(above), v128.load(below)), tap, left);
        right = mulAdd(f32x4.add(v128.load(above, 16), v128.load(below, 16)), tap, right);
      }
      v128.store(at(middle, x), left);
      v128.store(at(middle, x), right, 16);
    }
    for (let k = 0; k < radius; k++) {
      store<f32>(at(row, k), load<f32>(middle));
      store<f32>(at(middle, width + k), load<f32>(at(middle, width - 1)));
    }
    for (let x = 0; x < width; x += 8) {
      let left = f32x4.mul(v128.load(at(middle, x)), centreTap);
      let right = f32x4.mul(v128.load(at(middle, x), 16), centreTap);
      for (let k = 1; k <= radius; k++) {
        const before = at(middle, x - k);
        const after = at(middle, x + k);
        const tap = v128.load32_splat(at(taps, k));
        left = mulAdd(f32x4.add(v128.load(before), v128.load(after)), tap, left);
        right = mulAdd(f32x4.add(v128.load(before, 16), v128.load(after, 16)), tap, right);
      }
      v128.store(at(target, y * width + x), left);
      v128.store(at(target, y * width + x), right, 16);
    }
  }
}
