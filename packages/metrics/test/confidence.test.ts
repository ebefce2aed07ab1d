import { expect, it } from 'vitest';
import { calibrationError, tallyConfidence } from '../src/internal';
import { digits, rowTruth } from './fixtures';

it('weighs the gap in each band by its labelled pixels, over all frames', () => {
  const tallies = [
    tallyConfidence(digits('1122 1'), [1, 1, 1, 0.5, 1], rowTruth('1112 0')),
    tallyConfidence(digits('12'), [0.5, 1], rowTruth('22')),
  ];
  // Of four sure pixels three are right; of two at one half, one is.
  expect(calibrationError(tallies)).toBeCloseTo((4 * 0.25 + 2 * 0) / 6);
});
