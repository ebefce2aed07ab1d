import { renderRoom } from '@depthcut/testing';
import { expect, it } from 'vitest';
import { scoreSuperpixels, tallySuperpixels } from '../src';
import { digits, rowTruth } from './fixtures';

it('gives full marks to the objects themselves', () => {
  const { truth } = renderRoom({ width: 80, height: 60 });
  expect(tallySuperpixels(truth.objects, truth)).toEqual({
    superpixels: truth.objectCount,
    boundaryRecall: 1,
    undersegmentationError: 0,
    achievableAccuracy: 1,
  });
});

it('scores a leak on object pixels only', () => {
  expect(tallySuperpixels(digits('0000 0777 77'), rowTruth('1111 2222 00'))).toEqual({
    superpixels: 2,
    boundaryRecall: 1 / 3,
    undersegmentationError: 2 / 8,
    achievableAccuracy: 7 / 8,
  });
});

it.each([
  [2, 1],
  [3, 0.5],
  [4, 0],
])('recalls an outline %i pixels off by %f when 2 are allowed', (offset, recall) => {
  const truth = rowTruth('1'.repeat(400) + '2'.repeat(400));
  expect(
    tallySuperpixels(
      truth.objects.map((_, x) => Number(x >= 400 + offset)),
      truth,
    ).boundaryRecall,
  ).toBe(recall);
});

it('leaves a frame with no objects out of the means', () => {
  const tallies = [tallySuperpixels([0, 1], rowTruth('00')), tallySuperpixels([0, 0], rowTruth('12'))];
  expect(scoreSuperpixels(tallies)).toMatchObject({ superpixels: 1.5, achievableAccuracy: 0.5 });
});
