import { at } from '../../kernels/assembly/simd';

/** In place. Whatever does not come out as a positive finite distance becomes 0. */
export function scaleDepth(values: usize, count: i32, unit: f64): void {
  // In doubles, so that 1000 steps of 0.001 m are exactly 1.
  const factor = f64x2.splat(unit);
  for (let pixel = 0; pixel < count; pixel += 2) {
    const metres = f32x4.demote_f64x2_zero(
      f64x2.mul(f64x2.promote_low_f32x4(v128.load64_zero(at(values, pixel))), factor),
    );
    const measured = v128.and(f32x4.gt(metres, f32x4.splat(0)), f32x4.lt(metres, f32x4.splat(Infinity)));
    v128.store64_lane(at(values, pixel), v128.and(metres, measured), 0);
  }
}
