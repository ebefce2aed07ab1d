import { createRandom, regionsFromMembers } from '@depthcut/core';
import { expect, test } from 'vitest';
import { sumByGroup, sumOverRegions } from '../src';

const random = createRandom(1);
const tableOf = (rows, columns) => ({
  rows,
  columns,
  values: Float32Array.from({ length: rows * columns }, () => random.below(9)),
});
const sumRows = ({ columns, values }, rows) =>
  Array.from({ length: columns }, (_, column) =>
    [...rows].reduce((sum, row) => sum + values[row * columns + column], 0),
  );

test.each([0, 1, 17, 150])('sums over regions of a table with %i columns', (columns) => {
  const table = tableOf(200, columns);
  const members = [0, 1, 64, 200].map((count) => random.sample(200, count));
  const sums = sumOverRegions(table, regionsFromMembers(members, 200));
  expect([...sums.values]).toEqual(members.flatMap((rows) => sumRows(table, rows)));
});

test('sums by group, with an empty group', () => {
  const table = tableOf(5, 3);
  const sums = sumByGroup(table, Int32Array.of(2, 0, 2, 0, 2), 3);
  expect([...sums.values]).toEqual([[1, 3], [], [0, 2, 4]].flatMap((rows) => sumRows(table, rows)));
});
