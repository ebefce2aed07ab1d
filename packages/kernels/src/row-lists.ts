import type { Matrix, RegionSet } from '@depthcut/core';
import { withArena, type Address, type Arena } from './arena';
import { allocateMatrix, putMatrix, roundUp, takeMatrix, type ArenaMatrix } from './arena-matrix';
import { kernels } from './kernels';

/** Lists of row numbers in the arena: list i is `members[offsets[i] .. offsets[i + 1])`. */
export interface RowLists {
  readonly count: number;
  readonly offsets: Address;
  readonly members: Address;
}

/** The width to which a table's rows are padded for `sumListedRows`. */
export const SUM_ALIGNMENT = 16;

/** The superpixels of each region. */
export function listRegionMembers(arena: Arena, { count, words, bits }: RegionSet): RowLists {
  const address = arena.put(bits);
  const offsets = arena.allocate(count + 1);
  const members = arena.allocate(kernels().countBits(address, count * words));
  kernels().listMembers(address, count, words, offsets, members);
  return { count, offsets, members };
}

/** The rows of each group, given each row's group. With `rows`, entry i of `groups` is that of row `rows[i]`. */
export function listGroupMembers(arena: Arena, groups: Int32Array, count: number, rows?: Int32Array): RowLists {
  const offsets = new Int32Array(count + 1);
  for (let row = 0; row < groups.length; row++) offsets[groups[row] + 1]++;
  for (let group = 0; group < count; group++) offsets[group + 1] += offsets[group];
  const next = offsets.slice();
  const members = new Int32Array(groups.length);
  for (let row = 0; row < groups.length; row++) members[next[groups[row]]++] = rows ? rows[row] : row;
  return { count, offsets: arena.put(offsets), members: arena.put(members) };
}

/** A row of sums per list. The table's width is a multiple of `SUM_ALIGNMENT`. */
export function sumListedRows(arena: Arena, table: ArenaMatrix, lists: RowLists): ArenaMatrix {
  const sums = allocateMatrix(arena, lists.count, table.columns);
  kernels().sumListedRows(table.address, table.columns, lists.offsets, lists.members, lists.count, sums.address);
  return sums;
}

function sumRows(table: Matrix, list: (arena: Arena) => RowLists): Matrix {
  return withArena((arena) => {
    const padded = putMatrix(arena, table, roundUp(table.columns, SUM_ALIGNMENT));
    return takeMatrix(arena, sumListedRows(arena, padded, list(arena)), table.columns);
  });
}

/** From a row per superpixel to a row per region: the sum over its superpixels. */
export function sumOverRegions(table: Matrix, regions: RegionSet): Matrix {
  return sumRows(table, (arena) => listRegionMembers(arena, regions));
}

/** A row per group: the sum of the rows that `groups` puts in it. `rows` may name a row many times. */
export function sumByGroup(table: Matrix, groups: Int32Array, count: number, rows?: Int32Array): Matrix {
  return sumRows(table, (arena) => listGroupMembers(arena, groups, count, rows));
}

/** Turns each row of sums into a mean, in place. */
export function toMeans(sums: Matrix, counts: Int32Array): Matrix {
  const { rows, columns, values } = sums;
  for (let row = 0; row < rows; row++) {
    const share = 1 / counts[row];
    for (let at = row * columns; at < (row + 1) * columns; at++) values[at] *= share;
  }
  return sums;
}
