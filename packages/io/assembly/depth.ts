import { at } from '../../kernels/assembly/simd';

/** In place. Whatever does not come out as a positive finite distance becomes 0. Gives the greatest. */
export function scaleDepth(values: usize, count: i32, unit: f64): f32 {
  // In doubles, so that 1000 steps of 0.001 m are exactly 1.
  const factor = f64x2.splat(unit);
  let greatest = f32x4.splat(0);
  for (let pixel = 0; pixel < count; pixel += 2) {
    const metres = f32x4.demote_f64x2_zero(
      f64x2.mul(f64x2.promote_low_f32x4(v128.load64_zero(at(values, pixel))), factor),
    );
    const measured = v128.and(f32x4.gt(metres, f32x4.splat(0)), f32x4.lt(metres, f32x4.splat(Infinity)));
    const distances = v128.and(metres, measured);
    greatest = f32x4.pmax(greatest, distances);
    v128.store64_lane(at(values, pixel), distances, 0);
  }
  return max(f32x4.extract_lane(greatest, 0), f32x4.extract_lane(greatest, 1));
}
