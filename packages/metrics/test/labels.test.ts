import { expect, it } from 'vitest';
import { confusionMatrix, likelyIdOffset, scoreLabels, tallyLabels } from '../src/internal';
import { classes, digits, rowTruth } from './fixtures';

const tallies = [tallyLabels(digits('1112 33'), rowTruth('1111 00')), tallyLabels(digits('2203'), rowTruth('2222'))];

it('drops unlabelled pixels and counts a prediction of no class as a miss', () => {
  expect(confusionMatrix(tallies, classes)).toEqual([
    [3, 1, 0, 0],
    [0, 2, 1, 1],
    [0, 0, 0, 0],
  ]);
});

it('scores one matrix over all frames, without the classes that have no true pixel', () => {
  const scores = scoreLabels(tallies, classes);
  expect(scores.classes.map(({ name, iou }) => [name, iou])).toEqual([
    ['wall', 3 / 4],
    ['chair', 2 / 5],
  ]);
  expect(scores).toMatchObject({ pixelAccuracy: 5 / 8, meanRecall: 5 / 8, meanIoU: 0.575, weightedIoU: 0.575 });
});

it('notices predictions that are one id off', () => {
  expect(likelyIdOffset([tallyLabels(digits('001121'), rowTruth('112233'))])).toBe(-1);
  expect(likelyIdOffset(tallies)).toBe(0);
});
