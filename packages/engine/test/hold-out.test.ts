import { expect, test } from 'vitest';
import { chooseHeldOut } from '../src/runs/hold-out';

test('the held-out frames show each class that several frames have', () => {
  const frames = [...Array(10).keys()];
  const classesOf = (frame) => [1, ...(frame < 3 ? [2] : []), ...(frame === 7 ? [3] : [])];
  expect(chooseHeldOut(frames, classesOf)).toEqual([2, 4, 9]);
  expect(chooseHeldOut(frames.slice(0, 4), classesOf)).toEqual([]);
});
