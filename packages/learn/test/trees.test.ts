import { createRandom } from '@depthcut/core';
import { describe, expect, it } from 'vitest';
import { fitTrees, predictTrees } from '../src/trees';

const COLUMNS = 5;

function makeRows(rows, seed, target, weight = () => 1) {
  const random = createRandom(seed);
  const features = new Float32Array(rows * COLUMNS).map(() => random.next());
  const rowOf = (row) => features.subarray(row * COLUMNS, (row + 1) * COLUMNS);
  const targets = new Float32Array(rows).map((_, row) => target(rowOf(row), random));
  return { columns: Int32Array.of(COLUMNS), features, targets, weights: targets.map(weight) };
}

const asMatrix = ({ features, targets }) => ({ rows: targets.length, columns: COLUMNS, values: features });

function fit(parts, settings = {}) {
  return fitTrees(
    { count: parts.length, get: (index) => parts[index] },
    { loss: 'squared', trees: 60, depth: 4, rate: 0.2, random: createRandom(1), ...settings },
  );
}

const meanError = (guesses, truths) =>
  guesses.reduce((sum, guess, row) => sum + Math.abs(guess - truths[row]), 0) / guesses.length;

describe('boosted trees', () => {
  const curve = ([a, , b, , c]) => Math.sin(4 * a) + 2 * b * c;

  it('learn a smooth function with an interaction from samples of uneven size', () => {
    const trees = fit([makeRows(3001, 1, curve), makeRows(0, 2, curve), makeRows(1777, 3, curve)], {
      rowsPerTree: 1500,
    });
    const unseen = makeRows(501, 4, curve);
    expect(meanError(predictTrees(trees, asMatrix(unseen)), unseen.targets)).toBeLessThan(0.05);
  });

  it('predict what a walk through each tree gives', () => {
    const rows = makeRows(203, 1, curve);
    const trees = fit([rows], { depth: 3, trees: 7 });
    const walked = rows.targets.map((_, row) => {
      let sum = 0;
      for (let tree = 0; tree < 7; tree++) {
        let leaf = 0;
        for (let split = 3 * tree; split < 3 * tree + 3; split++) {
          leaf = 2 * leaf + Number(rows.features[row * COLUMNS + trees.splitColumns[split]] > trees.thresholds[split]);
        }
        sum += trees.leafValues[8 * tree + leaf];
      }
      return sum;
    });
    expect(meanError(predictTrees(trees, asMatrix(rows)), walked)).toBeLessThan(1e-6);
  });

  it('give calibrated probabilities under the logistic loss', () => {
    const chance = ([a, b]) => (a > 0.5 && b > 0.25 ? 0.9 : 0.2);
    const rows = makeRows(20_000, 1, (row, random) => Number(random.next() < chance(row)));
    const unseen = makeRows(500, 2, chance);
    const trees = fit([rows], { loss: 'logistic', depth: 2 });
    expect(meanError(predictTrees(trees, asMatrix(unseen)), unseen.targets)).toBeLessThan(0.03);
  });

  it('follow the weights', () => {
    const coin = makeRows(
      8000,
      1,
      (_, random) => random.below(2),
      (target) => (target ? 3 : 1),
    );
    const guesses = predictTrees(fit([coin], { depth: 1 }), asMatrix(coin));
    expect(
      meanError(
        guesses,
        guesses.map(() => 0.75),
      ),
    ).toBeLessThan(0.03);
  });

  it('repeat exactly for one seed, and differ for another', () => {
    const run = (seed) => fit([makeRows(900, 1, curve)], { rowsPerTree: 300, random: createRandom(seed) });
    expect(run(1)).toEqual(run(1));
    expect(run(1)).not.toEqual(run(2));
  });

  it('say one half when they saw no rows', () => {
    expect([
      ...predictTrees(fit([makeRows(0, 1, curve)], { loss: 'logistic' }), asMatrix(makeRows(2, 1, curve))),
    ]).toEqual([0.5, 0.5]);
  });

  it('refuse another number of features', () => {
    const narrow = { rows: 1, columns: 2, values: new Float32Array(2) };
    expect(() => predictTrees(fit([makeRows(9, 1, curve)]), narrow)).toThrow(/trained on 5 features, but get 2/);
  });
});
