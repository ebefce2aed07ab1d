import { regionMembers, regionsFromMembers } from '@depthcut/core';
import { expect, test } from 'vitest';
import { bestOverlaps, countTargets, objectOverlaps, trueRegions } from '../src';

const size = { width: 8, height: 1 };
const targets = countTargets(
  { ...size, count: 3, labels: Int32Array.of(0, 0, 0, 1, 1, 1, 2, 2) },
  {
    ...size,
    objectCount: 2,
    labels: Uint16Array.of(9, 9, 0, 9, 4, 4, 4, 0),
    objects: Int32Array.of(1, 1, 0, 1, 2, 2, 2, 0),
  },
  [{ id: 4 }, { id: 9 }],
);

test('truth is counted per superpixel, in the order of the class list', () => {
  expect([...targets.classPixels.values]).toEqual([0, 2, 2, 1, 1, 0]);
  expect([...targets.objectPixels.values]).toEqual([2, 0, 1, 2, 0, 1]);
  expect([...targets.objectClasses]).toEqual([1, 0]);
  expect([...targets.sizes]).toEqual([3, 3, 2]);
});

test('overlaps leave unlabelled pixels out', () => {
  const regions = regionsFromMembers([[0], [1, 2]], 3);
  expect(objectOverlaps(regions, targets).values).toEqual(Float32Array.of(2 / 3, 0, 1 / 6, 3 / 4));
  expect(bestOverlaps(regions, targets)).toEqual(Float32Array.of(2 / 3, 3 / 4));
});

test('a true object takes the superpixels in which it has most labelled pixels', () => {
  const regions = trueRegions(targets);
  expect([0, 1].map((region) => [...regionMembers(regions, region)])).toEqual([[0], [1, 2]]);
});
