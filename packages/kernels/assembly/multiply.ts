import { multiplyRoundedPanels, roundPanel } from './multiply-coarse';
import { at, mulAdd } from './simd';

/** Steps of the shared dimension packed at a time, so that a panel of B stays in the first-level cache. */
const DEPTH_BLOCK = 256;
/** Rows of A packed at a time, so that they stay in the second-level cache. */
const ROW_BLOCK = 256;
/** The values in a 4×8 block of C. */
const TILE = 32;

/**
 * Packs `count` lines of `depth` values into panels `width` lines wide, step by step, and pads the last with zeros.
 * Value k of line i lies at `i·lineStride + k·depthStride`.
 */
function pack(
  source: usize,
  lineStride: i32,
  depthStride: i32,
  count: i32,
  depth: i32,
  width: i32,
  panels: usize,
): void {
  for (let line = 0; line < ((count + width - 1) / width) * width; line += 4) {
    const from = at(source, line * lineStride);
    const to = at(panels, (line / width) * width * depth + (line % width));
    let k = 0;
    if (line + 4 <= count && lineStride == 1) {
      for (; k < depth; k++) v128.store(at(to, k * width), v128.load(at(from, k * depthStride)));
    } else if (line + 4 <= count) {
      for (; k + 4 <= depth; k += 4) transposeBlock(at(from, k), lineStride, at(to, k * width), width);
    }
    for (; k < depth; k++) {
      for (let lane = 0; lane < 4; lane++) {
        const value = line + lane < count ? load<f32>(at(from, lane * lineStride + k * depthStride)) : <f32>0;
        store<f32>(at(to, k * width + lane), value);
      }
    }
  }
}

/** Transposes 4×4 values. */
// @inline
export function transposeBlock(from: usize, fromStride: i32, to: usize, toStride: i32): void {
  const row0 = v128.load(from);
  const row1 = v128.load(at(from, fromStride));
  const row2 = v128.load(at(from, 2 * fromStride));
  const row3 = v128.load(at(from, 3 * fromStride));
  const low01 = v128.shuffle<f32>(row0, row1, 0, 4, 1, 5);
  const low23 = v128.shuffle<f32>(row2, row3, 0, 4, 1, 5);
  const high01 = v128.shuffle<f32>(row0, row1, 2, 6, 3, 7);
  const high23 = v128.shuffle<f32>(row2, row3, 2, 6, 3, 7);
  v128.store(to, v128.shuffle<f64>(low01, low23, 0, 2));
  v128.store(at(to, toStride), v128.shuffle<f64>(low01, low23, 1, 3));
  v128.store(at(to, 2 * toStride), v128.shuffle<f64>(high01, high23, 0, 2));
  v128.store(at(to, 3 * toStride), v128.shuffle<f64>(high01, high23, 1, 3));
}

/** Adds to a 4×8 block of C the product of a panel of A and a panel of B. */
function multiplyPanels(a: usize, b: usize, depth: i32, c: usize, stride: i32): void {
  const c1 = at(c, stride);
  const c2 = at(c, 2 * stride);
  const c3 = at(c, 3 * stride);
  let left0 = v128.load(c);
  let right0 = v128.load(c, 16);
  let left1 = v128.load(c1);
  let right1 = v128.load(c1, 16);
  let left2 = v128.load(c2);
  let right2 = v128.load(c2, 16);
  let left3 = v128.load(c3);
  let right3 = v128.load(c3, 16);
  const end = at(a, 4 * depth);
  do {
    const left = v128.load(b);
    const right = v128.load(b, 16);
    let factor = v128.load32_splat(a);
    left0 = mulAdd(factor, left, left0);
    right0 = mulAdd(factor, right, right0);
    factor = v128.load32_splat(a, 4);
    left1 = mulAdd(factor, left, left1);
    right1 = mulAdd(factor, right, right1);
    factor = v128.load32_splat(a, 8);
    left2 = mulAdd(factor, left, left2);
    right2 = mulAdd(factor, right, right2);
    factor = v128.load32_splat(a, 12);
    left3 = mulAdd(factor, left, left3);
    right3 = mulAdd(factor, right, right3);
    a += 16;
    b += 32;
  } while (a < end);
  v128.store(c, left0);
  v128.store(c, right0, 16);
  v128.store(c1, left1);
  v128.store(c1, right1, 16);
  v128.store(c2, left2);
  v128.store(c2, right2, 16);
  v128.store(c3, left3);
  v128.store(c3, right3, 16);
}

/** Adds the first `rows`×`columns` of a 4×8 tile to a block that C's edge cuts. */
function addTile(tile: usize, rows: i32, columns: i32, c: usize, stride: i32): void {
  for (let row = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++) {
      const target = at(c, row * stride + column);
      store<f32>(target, load<f32>(target) + load<f32>(at(tile, row * 8 + column)));
    }
  }
}

/**
 * C += A·B, for C of `rows`×`columns`. Of each operand's two strides one is 1, so either may be transposed.
 * With `coarse`, operands are rounded to 12 bits panel by panel. `scratch` holds `multiplyScratchSize(columns)` values.
 */
export function multiplyAdd(
  a: usize,
  aRowStride: i32,
  aDepthStride: i32,
  b: usize,
  bDepthStride: i32,
  bColumnStride: i32,
  c: usize,
  rows: i32,
  columns: i32,
  depth: i32,
  coarse: i32,
  scratch: usize,
): void {
  const tile = scratch;
  const aUnits = at(tile, TILE);
  const aPanels = at(aUnits, ROW_BLOCK);
  const bPanels = at(aPanels, DEPTH_BLOCK * ROW_BLOCK);
  const bUnits = at(bPanels, DEPTH_BLOCK * (columns + 8));
  for (let k = 0; k < depth; k += DEPTH_BLOCK) {
    const steps = min(DEPTH_BLOCK, depth - k);
    pack(at(b, k * bDepthStride), bColumnStride, bDepthStride, columns, steps, 8, bPanels);
    if (coarse) roundPanels(bPanels, columns, steps, 8, bUnits);
    for (let top = 0; top < rows; top += ROW_BLOCK) {
      const height = min(ROW_BLOCK, rows - top);
      pack(at(a, top * aRowStride + k * aDepthStride), aRowStride, aDepthStride, height, steps, 4, aPanels);
      if (coarse) roundPanels(aPanels, height, steps, 4, aUnits);
      for (let column = 0; column < columns; column += 8) {
        const bPanel = at(bPanels, column * steps);
        for (let row = 0; row < height; row += 4) {
          const aPanel = at(aPanels, row * steps);
          const block = at(c, (top + row) * columns + column);
          const whole = row + 4 <= height && column + 8 <= columns;
          const target = whole ? block : tile;
          const stride = whole ? columns : 8;
          if (!whole) memory.fill(tile, 0, 4 * TILE);
          if (coarse) {
            const unit = load<f32>(at(aUnits, row)) * load<f32>(at(bUnits, column));
            multiplyRoundedPanels(aPanel, bPanel, steps, unit, target, stride);
          } else multiplyPanels(aPanel, bPanel, steps, target, stride);
          if (!whole) addTile(tile, min(4, height - row), min(8, columns - column), block, columns);
        }
      }
    }
  }
}

/** Each panel's unit goes to `units`, at the index of its first line. */
function roundPanels(panels: usize, count: i32, depth: i32, width: i32, units: usize): void {
  for (let line = 0; line < count; line += width) {
    store<f32>(at(units, line), roundPanel(at(panels, line * depth), width, depth));
  }
}

export function multiplyScratchSize(columns: i32): i32 {
  return TILE + (DEPTH_BLOCK + 1) * (ROW_BLOCK + columns + 8);
}
