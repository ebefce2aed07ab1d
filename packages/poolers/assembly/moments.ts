// Second moments are kept in tiles of 4 rows by 8 columns that cover the lower triangle, a tile being what fits in
// the registers. A list of tiles gives the first row and first column of each.
import { at, mulAdd } from '../../kernels/assembly/simd';

export const TILE = 32;

/**
 * Copies the listed rows of `source`, in the list's order, to rows of `stride` values, after a 1 if `constant`.
 * With no list (0), it copies the first `count` rows. The rest of each row becomes 0.
 */
export function gatherSamples(
  source: usize,
  columns: i32,
  list: usize,
  count: i32,
  constant: i32,
  target: usize,
  stride: i32,
): void {
  const zero = f32x4.splat(0);
  for (let sample = 0; sample < count; sample++) {
    const from = at(source, (list ? load<i32>(at(list, sample)) : sample) * columns);
    const row = at(target, sample * stride);
    store<f32>(row, 1);
    const to = at(row, constant);
    for (let column = 0; column < columns; column += 4) v128.store(at(to, column), v128.load(at(from, column)));
    v128.store(at(to, columns), zero);
    v128.store(at(to, columns), zero, 16);
  }
}

// @inline
function combine(largest: bool, first: v128, second: v128, kept: v128): v128 {
  return largest ? f32x4.pmax(kept, f32x4.mul(first, second)) : mulAdd(first, second, kept);
}

/** One tile of the sum, or the maximum, of the outer products of the samples from `sample` up to `end`. */
// @inline
function poolTile(largest: bool, sample: usize, end: usize, stride: i32, tile: usize, target: usize): void {
  const rowOffset = at(0, load<i32>(tile));
  const columnOffset = at(0, load<i32>(tile, 4));
  let left0 = f32x4.splat(largest ? -Infinity : 0);
  let left1 = left0;
  let left2 = left0;
  let left3 = left0;
  let right0 = left0;
  let right1 = left0;
  let right2 = left0;
  let right3 = left0;
  for (; sample < end; sample = at(sample, stride)) {
    const left = v128.load(sample + columnOffset);
    const right = v128.load(sample + columnOffset, 16);
    const factors = sample + rowOffset;
    let factor = v128.load32_splat(factors);
    left0 = combine(largest, factor, left, left0);
    right0 = combine(largest, factor, right, right0);
    factor = v128.load32_splat(factors, 4);
    left1 = combine(largest, factor, left, left1);
    right1 = combine(largest, factor, right, right1);
    factor = v128.load32_splat(factors, 8);
    left2 = combine(largest, factor, left, left2);
    right2 = combine(largest, factor, right, right2);
    factor = v128.load32_splat(factors, 12);
    left3 = combine(largest, factor, left, left3);
    right3 = combine(largest, factor, right, right3);
  }
  v128.store(target, left0);
  v128.store(target, right0, 16);
  v128.store(target, left1, 32);
  v128.store(target, right1, 48);
  v128.store(target, left2, 64);
  v128.store(target, right2, 80);
  v128.store(target, left3, 96);
  v128.store(target, right3, 112);
}

/** A row of `tileCount` tiles for each group. Group g has the samples from `offsets[g]` up to `offsets[g + 1]`. */
export function poolTiles(
  samples: usize,
  stride: i32,
  offsets: usize,
  groups: i32,
  tiles: usize,
  tileCount: i32,
  largest: bool,
  table: usize,
): void {
  for (let group = 0; group < groups; group++) {
    const first = at(samples, load<i32>(at(offsets, group)) * stride);
    const end = at(samples, load<i32>(at(offsets, group + 1)) * stride);
    for (let tile = 0; tile < tileCount; tile++) {
      const target = at(table, (group * tileCount + tile) * TILE);
      if (largest) poolTile(true, first, end, stride, at(tiles, 2 * tile), target);
      else poolTile(false, first, end, stride, at(tiles, 2 * tile), target);
    }
  }
}

/** Row r of `maxima` becomes the maximum of the rows of `table` in list r. Both have `stride` columns. */
export function maxListedRows(
  table: usize,
  stride: i32,
  offsets: usize,
  members: usize,
  count: i32,
  maxima: usize,
): void {
  for (let list = 0; list < count; list++) {
    const target = at(maxima, list * stride);
    for (let column = 0; column < stride; column += 4) v128.store(at(target, column), f32x4.splat(-Infinity));
    for (let member = load<i32>(at(offsets, list)); member < load<i32>(at(offsets, list + 1)); member++) {
      const row = at(table, load<i32>(at(members, member)) * stride);
      for (let column = 0; column < stride; column += 4) {
        v128.store(at(target, column), f32x4.pmax(v128.load(at(target, column)), v128.load(at(row, column))));
      }
    }
  }
}
