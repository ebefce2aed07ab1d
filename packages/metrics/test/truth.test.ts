import { expect, it } from 'vitest';
import { cropPixels, NYU_CROP, cropTruth } from '../src';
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

it('drops the objects outside the window and renumbers the rest', () => {
  const crop = { left: 2, top: 0, width: 3, height: 1, frame: { width: 6, height: 1 } };
  expect(cropTruth(rowTruth('11 223 3'), crop)).toEqual(rowTruth('223', '112'));
});
