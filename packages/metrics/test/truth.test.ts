import { expect, it } from 'vitest';
import { cropPixels, NYU_CROP, truthToScore } from '../src';
import { rowTruth } from './fixtures';

it('crops the window of the older NYU papers, from frames of that size only', () => {
  const cropped = cropPixels(
    new Int32Array(640 * 480).map((_, pixel) => pixel),
    NYU_CROP.frame,
    NYU_CROP,
  );
  expect([cropped.length, cropped[0], cropped.at(-1)]).toEqual([560 * 425, 45 * 640 + 40, 469 * 640 + 599]);
  expect(() => cropPixels(new Int32Array(4), { width: 2, height: 2 }, NYU_CROP)).toThrow('640×480, not 2×2');
});

it('drops objects under 100 pixels and renumbers the rest', () => {
  const truth = truthToScore(rowTruth('1'.repeat(99) + '2'.repeat(100)));
  expect([truth.objectCount, truth.objects[0], truth.objects[99], truth.labels[0]]).toEqual([1, 0, 1, 1]);
});
