// Inline helpers for every package's kernels. `at(array, i)` is the address of 4-byte element i.

// @inline
export function at(array: usize, index: i32): usize {
  return array + ((<usize>index) << 2);
}

/** a·b + c. */
// @inline
export function mulAdd(a: v128, b: v128, c: v128): v128 {
  return f32x4.add(f32x4.mul(a, b), c);
}

// @inline
export function scale(vector: v128, factor: f32): v128 {
  return f32x4.mul(vector, f32x4.splat(factor));
}

// @inline
export function square(vector: v128): v128 {
  return f32x4.mul(vector, vector);
}

// @inline
export function clamp(vector: v128, low: f32, high: f32): v128 {
  return f32x4.pmin(f32x4.pmax(vector, f32x4.splat(low)), f32x4.splat(high));
}

// @inline
export function sumLanes(vector: v128): f32 {
  const pairs = f32x4.add(vector, v128.shuffle<f32>(vector, vector, 2, 3, 0, 1));
  return f32x4.extract_lane(pairs, 0) + f32x4.extract_lane(pairs, 1);
}

/** Natural logarithm of positive numbers, within 1e-5. */
// @inline
export function log(x: v128): v128 {
  // x = 2^exponent · mantissa with the mantissa in [√½, √2); then the series of 2·atanh.
  const exponent = i32x4.shr_s(i32x4.sub(x, i32x4.splat(0x3f3504f3)), 23);
  const mantissa = i32x4.sub(x, i32x4.shl(exponent, 23));
  const s = f32x4.div(f32x4.sub(mantissa, f32x4.splat(1)), f32x4.add(mantissa, f32x4.splat(1)));
  const s2 = f32x4.mul(s, s);
  const series = mulAdd(mulAdd(s2, f32x4.splat(0.4087), f32x4.splat(0.66663)), s2, f32x4.splat(2));
  return mulAdd(f32x4.convert_i32x4_s(exponent), f32x4.splat(0.69314718), f32x4.mul(series, s));
}

/** e^x within 1e-5 of its value, for x clamped to ±87. */
// @inline
export function exp(x: v128): v128 {
  const power = f32x4.mul(f32x4.pmin(f32x4.pmax(x, f32x4.splat(-87)), f32x4.splat(87)), f32x4.splat(1.44269504));
  // Adding 1.5·2^23 leaves the nearest whole number in the low bits.
  const rounded = f32x4.add(power, f32x4.splat(12582912));
  const rest = f32x4.sub(power, f32x4.sub(rounded, f32x4.splat(12582912)));
  let series = mulAdd(rest, f32x4.splat(0.0013400432), f32x4.splat(0.0096760365));
  series = mulAdd(series, rest, f32x4.splat(0.05550327));
  series = mulAdd(series, rest, f32x4.splat(0.24022107));
  series = mulAdd(series, rest, f32x4.splat(0.69314718));
  series = mulAdd(series, rest, f32x4.splat(1));
  return i32x4.add(series, i32x4.shl(rounded, 23));
}
