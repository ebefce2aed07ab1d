// Products in 16-bit integers: one instruction multiplies eight pairs, where floats manage four.
import { at, mulAdd, scale } from './simd';

/** The largest rounded value. 256 products of two such fit a signed 32-bit sum. */
const LARGEST: f32 = 2047;
/** Adding 1.5·2^23 leaves the nearest whole number in a float's low bits. */
const ROUNDER: f32 = 12582912;

/**
 * Rounds a packed panel of `depth` steps of `width` floats in place, and returns what one unit is worth.
 * Each 32-bit lane then holds two consecutive steps of its line.
 */
export function roundPanel(panel: usize, width: i32, depth: i32): f32 {
  let peaks = f32x4.splat(1e-30);
  for (let index = 0; index < width * depth; index += 4)
    peaks = f32x4.pmax(peaks, f32x4.abs(v128.load(at(panel, index))));
  peaks = f32x4.pmax(peaks, v128.shuffle<f32>(peaks, peaks, 2, 3, 0, 1));
  const peak = max(f32x4.extract_lane(peaks, 0), f32x4.extract_lane(peaks, 1));

  const factor = f32x4.splat(LARGEST / peak);
  const rounder = f32x4.splat(ROUNDER);
  for (let k = 0; k < depth; k += 2) {
    for (let line = 0; line < width; line += 4) {
      const from = at(panel, k * width + line);
      const even = v128.and(mulAdd(v128.load(from), factor, rounder), i32x4.splat(0xffff));
      const odd = k + 1 < depth ? mulAdd(v128.load(at(from, width)), factor, rounder) : rounder;
      v128.store(at(panel, (k >> 1) * width + line), v128.or(even, i32x4.shl(odd, 16)));
    }
  }
  return peak / LARGEST;
}

// @inline
function addDot(sum: v128, a: v128, b: v128): v128 {
  return i32x4.add(sum, i32x4.dot_i16x8_s(a, b));
}

// @inline
function addRow(row: usize, left: v128, right: v128, unit: f32): void {
  v128.store(row, f32x4.add(v128.load(row), scale(f32x4.convert_i32x4_s(left), unit)));
  v128.store(row, f32x4.add(v128.load(row, 16), scale(f32x4.convert_i32x4_s(right), unit)), 16);
}

/** Adds to a 4×8 block of C the product of two rounded panels, times `unit`. */
export function multiplyRoundedPanels(a: usize, b: usize, depth: i32, unit: f32, c: usize, stride: i32): void {
  let left0 = i32x4.splat(0);
  let right0 = left0;
  let left1 = left0;
  let right1 = left0;
  let left2 = left0;
  let right2 = left0;
  let left3 = left0;
  let right3 = left0;
  const end = at(a, 2 * depth);
  do {
    const left = v128.load(b);
    const right = v128.load(b, 16);
    let factor = v128.load32_splat(a);
    left0 = addDot(left0, factor, left);
    right0 = addDot(right0, factor, right);
    factor = v128.load32_splat(a, 4);
    left1 = addDot(left1, factor, left);
    right1 = addDot(right1, factor, right);
    factor = v128.load32_splat(a, 8);
    left2 = addDot(left2, factor, left);
    right2 = addDot(right2, factor, right);
    factor = v128.load32_splat(a, 12);
    left3 = addDot(left3, factor, left);
    right3 = addDot(right3, factor, right);
    a += 16;
    b += 32;
  } while (a < end);
  addRow(c, left0, right0, unit);
  addRow(at(c, stride), left1, right1, unit);
  addRow(at(c, 2 * stride), left2, right2, unit);
  addRow(at(c, 3 * stride), left3, right3, unit);
}
