import { createMatrix, createRegionSet, regionsFromMembers } from '@depthcut/core/internal';
import { expect, test } from 'vitest';
import { fillBare, paintRegions } from '../src';

/** Six superpixels in a row. A large sure region, a small fairly sure one on it, and a small doubtful one astride its edge. */
const sizes = [1, 1, 1, 1, 1, 1];
const scored = {
  regions: regionsFromMembers([[0, 1, 2, 3], [1], [3, 4]], 6),
  scores: { rows: 3, columns: 3, values: Float32Array.of(0.75, 0, 0.25, 0.125, 0.5, 0, 0, 0, 0.25) },
};

test('small regions are painted over large ones', () => {
  expect([...paintRegions(scored, sizes, 1).columns]).toEqual([0, 1, 0, 2, 2, -1]);
});

test('regions outside the share show only where the others leave a gap', () => {
  const { columns, confidence } = paintRegions(scored, sizes, 2 / 3);
  expect([...columns]).toEqual([0, 1, 0, 0, 2, -1]);
  expect([...confidence]).toEqual([0.75, 0.5, 0.75, 0.75, 0.25, 0]);
});

test('a superpixel in no region takes the class beside it', () => {
  const painting = paintRegions(scored, sizes, 0);
  fillBare(painting, { offsets: [0, 1, 3, 5, 7, 9, 10], neighbour: [1, 0, 2, 1, 3, 2, 4, 3, 5, 4] });
  expect([...painting.columns]).toEqual([0, 0, 0, 0, 2, 2]);
});

test('with no regions nothing is painted', () => {
  const none = { regions: createRegionSet(0, 6), scores: createMatrix(0, 3) };
  expect([...paintRegions(none, sizes, 1).columns]).toEqual(Array(6).fill(-1));
});
