import { at, mulAdd, scale, square } from '../../kernels/assembly/simd';

// @inline
function weighted(red: v128, green: v128, blue: v128, ofRed: f32, ofGreen: f32, ofBlue: f32): v128 {
  return f32x4.add(f32x4.add(scale(red, ofRed), scale(green, ofGreen)), scale(blue, ofBlue));
}

/** For x from 0.008 to 1.1, within 1e-4: a guess from the exponent's bits, then one step of Halley's method. */
// @inline
function cubeRoot(x: v128): v128 {
  const guess = i32x4.add(i32x4.trunc_sat_f32x4_s(scale(f32x4.convert_i32x4_s(x), 1.0 / 3)), i32x4.splat(0x2a5119f2));
  const cube = f32x4.mul(square(guess), guess);
  const sum = f32x4.add(cube, x);
  return f32x4.div(f32x4.mul(guess, f32x4.add(sum, x)), f32x4.add(sum, cube));
}

// @inline
function labCurve(x: v128): v128 {
  const toe = mulAdd(x, f32x4.splat(7.787), f32x4.splat(16.0 / 116));
  return v128.bitselect(cubeRoot(x), toe, f32x4.gt(x, f32x4.splat(0.008856)));
}

/** Looks four values from 0 to 255 up in a table with four entries to the unit. */
// @inline
function lookUp(table: usize, values: v128): v128 {
  const index = i32x4.trunc_sat_f32x4_s(mulAdd(values, f32x4.splat(4), f32x4.splat(0.5)));
  const inRange = v128.and(index, i32x4.splat(1023));
  let lanes = v128.load32_zero(at(table, i32x4.extract_lane(inRange, 0)));
  lanes = v128.load32_lane(at(table, i32x4.extract_lane(inRange, 1)), lanes, 1);
  lanes = v128.load32_lane(at(table, i32x4.extract_lane(inRange, 2)), lanes, 2);
  return v128.load32_lane(at(table, i32x4.extract_lane(inRange, 3)), lanes, 3);
}

/** sRGB planes to CIE Lab (D65), in place. `linear` holds the linear light of 0, ¼, ½ … in 1,024 entries. */
export function rgbToLab(first: usize, second: usize, third: usize, count: i32, linear: usize): void {
  for (let pixel = 0; pixel < count; pixel += 4) {
    const red = lookUp(linear, v128.load(at(first, pixel)));
    const green = lookUp(linear, v128.load(at(second, pixel)));
    const blue = lookUp(linear, v128.load(at(third, pixel)));
    const x = labCurve(weighted(red, green, blue, 0.433953, 0.376219, 0.189828));
    const y = labCurve(weighted(red, green, blue, 0.212671, 0.71516, 0.072169));
    const z = labCurve(weighted(red, green, blue, 0.017758, 0.109477, 0.872765));
    v128.store(at(first, pixel), mulAdd(y, f32x4.splat(116), f32x4.splat(-16)));
    v128.store(at(second, pixel), scale(f32x4.sub(x, y), 500));
    v128.store(at(third, pixel), scale(f32x4.sub(y, z), 200));
  }
}

/** Rec. 601 luma of RGB bytes. */
export function rgbToLuma(color: usize, luma: usize, count: i32): void {
  const redAndGreen = i8x16(0, -1, 1, -1, 3, -1, 4, -1, 6, -1, 7, -1, 9, -1, 10, -1);
  const blue = i8x16(2, -1, -1, -1, 5, -1, -1, -1, 8, -1, -1, -1, 11, -1, -1, -1);
  for (let pixel = 0; pixel < count; pixel += 4) {
    const bytes = v128.load(color + <usize>(3 * pixel));
    const thousandths = i32x4.add(
      i32x4.dot_i16x8_s(v128.swizzle(bytes, redAndGreen), i32x4.splat(299 | (587 << 16))),
      i32x4.dot_i16x8_s(v128.swizzle(bytes, blue), i32x4.splat(114)),
    );
    v128.store(at(luma, pixel), scale(f32x4.convert_i32x4_s(thousandths), 0.001));
  }
}
