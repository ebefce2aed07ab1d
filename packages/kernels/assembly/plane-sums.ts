import { at } from './simd';

// @inline
function addTo(sums: usize, label: i32, values: v128): void {
  const sum = at(sums, 4 * label);
  v128.store(sum, f32x4.add(v128.load(sum), values));
}

/** Adds each pixel's values in four planes to the four `sums` of its label. */
export function sumFourPlanes(a: usize, b: usize, c: usize, d: usize, labels: usize, pixels: i32, sums: usize): void {
  for (let pixel = 0; pixel < pixels; pixel++) {
    let values = v128.load32_zero(at(a, pixel));
    values = v128.load32_lane(at(b, pixel), values, 1);
    values = v128.load32_lane(at(c, pixel), values, 2);
    addTo(sums, load<i32>(at(labels, pixel)), v128.load32_lane(at(d, pixel), values, 3));
  }
}
