import { expect, it } from 'vitest';
import { scoreObjects, tallyObjects } from '../src';
import { classes, digits, rowTruth } from './fixtures';

/** Detections are chairs, and the lower id has the higher score. */
function score(instances: string, labels: string, objects: string) {
  const ids = [...new Set(digits(instances))].filter((id) => id > 0);
  const detections = ids.map((id) => ({ id, classId: 2, score: 1 / id }));
  const tally = tallyObjects(Uint16Array.from(digits(instances)), detections, rowTruth(labels, objects), classes);
  return scoreObjects([tally], classes);
}

it('gives 1 to exact masks, and asks for no walls', () => {
  expect(score('11 22 00', '22 22 11', '11 22 33')).toMatchObject({ ap: 1, classes: [{ name: 'chair', objects: 2 }] });
});

it('counts a mask at the thresholds that its overlap reaches', () => {
  expect(score('11100', '22222', '11111')).toMatchObject({ ap: 0.3, ap50: 1, ap75: 0 });
});

it('is lowered by a false detection only if that ranks above a true one', () => {
  expect(score('22 11', '22 11', '11 22').ap).toBe(0.5);
  expect(score('11 22', '22 11', '11 22').ap).toBe(1);
});

it('matches an object once, and by class', () => {
  expect(score('12 00', '22 22', '11 22').ap50).toBeCloseTo(51 / 101);
  expect(score('11', '33', '11').ap).toBe(0);
});

it('forgives a detection on unlabelled pixels unless those are counted', () => {
  expect(score('22 11', '22 00', '11 00')).toMatchObject({ ap: 1, countingUnlabelled: { ap: 0.5 } });
});
