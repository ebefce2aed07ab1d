import { createMatrix, createRandom, InputError, regionsFromMembers } from '@depthcut/core';
import { toByteMatrix } from '@depthcut/learn';
import { expect, test } from 'vitest';
import { classOverlaps, fitSvr, predictOverlaps, SVR_OPTIONS, takeOverlapSample } from '../src/internal';

const [FRAMES, ROWS, COLUMNS] = [9, 30, 5];
const classes = [{ id: 1 }, { id: 2 }];
const random = createRandom('svr');

/** Class 0 follows the first feature, with noise. Class 1 is rare, and shows in the second. */
const frames = Array.from({ length: FRAMES }, () => {
  const features = createMatrix(ROWS, COLUMNS);
  features.values.forEach((_, at) => (features.values[at] = random.normal()));
  const overlaps = new Float32Array(2 * ROWS).map((_, at) => {
    const value = features.values[(at >> 1) * COLUMNS + (at & 1)];
    return at & 1 ? 0.8 * Number(value > 1.5) : Math.max(0, Math.min(1, 0.5 + 0.12 * value + 0.08 * random.normal()));
  });
  return { features, sample: { ...toByteMatrix(features), overlaps } };
});

function fit(settings, samples = frames.map(({ sample }) => sample)) {
  const context = { options: SVR_OPTIONS.parse(settings), classes, random: createRandom(1), progress() {} };
  return fitSvr({ count: samples.length, get: (index) => samples[index] }, context);
}

test('the fit minimises the primal objective, as gradient descent on it finds', () => {
  const [cost, epsilon] = [0.3, 0.05];
  const fitted = fit({ cost, epsilon, balance: 0, epochs: 40 });
  const examples = frames.flatMap(({ features, sample }) =>
    Array.from({ length: ROWS }, (_, row) => {
      const scaled = [...fitted.factors].map(
        (factor, column) => features.values[row * COLUMNS + column] * factor + fitted.offsets[column],
      );
      return { x: [...scaled.map((value) => value / Math.sqrt(COLUMNS)), 0.25], y: sample.overlaps[2 * row] };
    }),
  );
  let weights = Array(COLUMNS + 1).fill(0);
  const predict = (x) => x.reduce((sum, value, column) => sum + value * weights[column], 0);
  for (let step = 0; step < 400; step++) {
    const excess = examples.map(
      ({ x, y }) => Math.sign(predict(x) - y) * Math.max(0, Math.abs(predict(x) - y) - epsilon),
    );
    weights = weights.map(
      (weight, column) =>
        weight - 0.02 * examples.reduce((sum, { x }, at) => sum + 2 * cost * excess[at] * x[column], weight),
    );
  }
  const { values } = predictOverlaps(fitted, frames[0].features);
  for (let row = 0; row < ROWS; row++) expect(values[2 * row]).toBeCloseTo(predict(examples[row].x), 2);
});

test('balance raises the scores of a rare class', () => {
  const total = (balance) =>
    predictOverlaps(fit({ balance }), frames[0].features).values.reduce((sum, value, at) => sum + value * (at & 1), 0);
  expect(total(1)).toBeGreaterThan(1.1 * total(0));
});

test('frames with no labelled region are refused', () => {
  const empty = { ...toByteMatrix(createMatrix(0, COLUMNS)), overlaps: new Float32Array(0) };
  expect(() => fit({}, [empty])).toThrow(InputError);
});

/** Superpixels 0 and 1 are two objects of class 0, superpixel 2 is of class 1, and 3 is unlabelled. */
const targets = {
  classPixels: { rows: 4, columns: 2, values: Float32Array.of(10, 0, 30, 0, 0, 40, 0, 0) },
  objectPixels: { rows: 4, columns: 3, values: Float32Array.of(10, 0, 0, 0, 30, 0, 0, 0, 40, 0, 0, 0) },
  objectSizes: Float32Array.of(10, 30, 40),
  objectClasses: Int32Array.of(0, 0, 1),
  sizes: Float32Array.of(10, 30, 40, 20),
};
const regions = regionsFromMembers([[3], [0, 1, 2, 3], [0], [2]], 4);

test("the target is the best overlap with one of the class's objects", () => {
  expect([...classOverlaps(regions, targets).values]).toEqual([0, 0, 0.375, 0.5, 1, 0, 0, 1]);
});

test('a sample has the best labelled proposals and the true objects', () => {
  const inputs = { features: createMatrix(4, 1), regions, proposalCount: 3, targets };
  expect([...takeOverlapSample(inputs, 2).overlaps]).toEqual([0.375, 0.5, 0, 1]);
  expect([...takeOverlapSample(inputs, 0).overlaps]).toEqual([0, 1]);
});
