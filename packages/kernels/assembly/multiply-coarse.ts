// Products in 16-bit integers: one instruction multiplies eight pairs, where floats manage four.
import { at, mulAdd, scale } from './simd';

/** The largest rounded value. 256 products of two such fit a signed 32-bit sum. */
const LARGEST: f32 = 2047;
/** Adding 1.5·2^23 leaves the nearest whole number in a float's low bits. */
const ROUNDER: f32 = 12582912;

/**
 * Rounds a packed panel of `depth` steps of `width` (4 or 8) floats in place, and returns what one unit is worth.
 * Each 32-bit lane then holds two consecutive steps of its line.
 */
export function roundPanel(panel: usize, width: i32, depth: i32): f32 {
  const peak = largestMagnitude(panel, width * depth);
  const factor = f32x4.splat(LARGEST / peak);
  const step = (<usize>width) << 2;
  const paired = at(panel, width * (depth & ~1));
  let to = panel;
  for (let from = panel; from < paired; from += 2 * step, to += step) {
    v128.store(to, roundPair(v128.load(from), v128.load(from + step), factor));
    if (width == 8) v128.store(to, roundPair(v128.load(from, 16), v128.load(from + step, 16), factor), 16);
  }
  for (let line = 0; line < width * (depth & 1); line += 4) {
    v128.store(at(to, line), roundPair(v128.load(at(paired, line)), f32x4.splat(0), factor));
  }
  return peak / LARGEST;
}

/** Of a multiple of four values. Without their sign, floats are in the order of their bits, which compare faster. */
function largestMagnitude(values: usize, count: i32): f32 {
  const end = at(values, count);
  let peaks = f32x4.splat(1e-30);
  for (; values + 64 <= end; values += 64) {
    const first = i32x4.max_s(f32x4.abs(v128.load(values)), f32x4.abs(v128.load(values, 16)));
    const second = i32x4.max_s(f32x4.abs(v128.load(values, 32)), f32x4.abs(v128.load(values, 48)));
    peaks = i32x4.max_s(peaks, i32x4.max_s(first, second));
  }
  for (; values < end; values += 16) peaks = i32x4.max_s(peaks, f32x4.abs(v128.load(values)));
  peaks = i32x4.max_s(peaks, v128.shuffle<f32>(peaks, peaks, 2, 3, 0, 1));
  return max(f32x4.extract_lane(peaks, 0), f32x4.extract_lane(peaks, 1));
}

// @inline
function roundPair(even: v128, odd: v128, factor: v128): v128 {
  const low = v128.and(mulAdd(even, factor, f32x4.splat(ROUNDER)), i32x4.splat(0xffff));
  return v128.or(low, i32x4.shl(mulAdd(odd, factor, f32x4.splat(ROUNDER)), 16));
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
