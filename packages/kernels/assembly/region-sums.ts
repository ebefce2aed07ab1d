import { at } from './simd';

/** Lists the set bits of each row: those of row r go to `members[offsets[r] .. offsets[r + 1])`. */
export function listMembers(bits: usize, count: i32, words: i32, offsets: usize, members: usize): void {
  let listed = 0;
  for (let region = 0; region < count; region++) {
    store<i32>(at(offsets, region), listed);
    for (let word = 0; word < words; word += 2) {
      for (let rest = load<u64>(at(bits, region * words + word)); rest != 0; rest &= rest - 1) {
        store<i32>(at(members, listed++), word * 32 + <i32>ctz(rest));
      }
    }
  }
  store<i32>(at(offsets, count), listed);
}

export function countBits(bits: usize, words: i32): i32 {
  let count: u64 = 0;
  for (let word = 0; word < words; word += 2) count += popcnt(load<u64>(at(bits, word)));
  return <i32>count;
}

/** Columns summed in one pass over the lists: few enough that this strip of the table stays in cache. */
const STRIP = 128;

/** Row r of `sums` becomes the sum of the rows of `table` in list r. Both have `stride` columns, a multiple of 16. */
export function sumListedRows(
  table: usize,
  stride: i32,
  offsets: usize,
  members: usize,
  count: i32,
  sums: usize,
): void {
  for (let strip = 0; strip < stride; strip += STRIP) {
    for (let list = 0; list < count; list++) {
      const first = at(members, load<i32>(at(offsets, list)));
      const end = at(members, load<i32>(at(offsets, list + 1)));
      for (let column = strip; column < min(strip + STRIP, stride); column += 16) {
        let sum0 = f32x4.splat(0);
        let sum1 = sum0;
        let sum2 = sum0;
        let sum3 = sum0;
        for (let member = first; member < end; member += 4) {
          const row = at(table, load<i32>(member) * stride + column);
          sum0 = f32x4.add(sum0, v128.load(row));
          sum1 = f32x4.add(sum1, v128.load(row, 16));
          sum2 = f32x4.add(sum2, v128.load(row, 32));
          sum3 = f32x4.add(sum3, v128.load(row, 48));
        }
        const target = at(sums, list * stride + column);
        v128.store(target, sum0);
        v128.store(target, sum1, 16);
        v128.store(target, sum2, 32);
        v128.store(target, sum3, 48);
      }
    }
  }
}

/** Copies `columns` values of each row between two layouts. */
export function copyRows(
  source: usize,
  sourceStride: i32,
  target: usize,
  targetStride: i32,
  rows: i32,
  columns: i32,
): void {
  for (let row = 0; row < rows; row++) {
    memory.copy(at(target, row * targetStride), at(source, row * sourceStride), (<usize>columns) << 2);
  }
}
