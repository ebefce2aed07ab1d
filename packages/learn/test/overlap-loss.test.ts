import { createRandom } from '@depthcut/core';
import { expect, test } from 'vitest';
import { overlapLoss, splittingLinks } from '../src/internal';

const [ROWS, COLUMNS] = [6, 4];
// Row 1 is split between two classes, row 5 is unlabelled, and class 3 does not occur.
const truth = { cells: Int32Array.of(0, 4, 5, 10, 13, 16), amounts: Float32Array.of(1, 0.25, 0.75, 1, 0.5, 1) };

function softmax(logits) {
  const rowSum = (at) =>
    logits
      .slice(at - (at % COLUMNS))
      .slice(0, COLUMNS)
      .reduce((sum, logit) => sum + Math.exp(logit), 0);
  return logits.map((logit, at) => Math.exp(logit) / rowSum(at));
}

function referenceLoss(shares) {
  const wanted = shares.map((_, at) => truth.amounts[truth.cells.indexOf(at)] ?? 0);
  const overlaps = [0, 1, 2].map((column) => {
    let [both, either] = [0, 0];
    for (let row = 0; row < ROWS; row++) {
      const [at, mass] = [
        row * COLUMNS + column,
        wanted.slice(row * COLUMNS, (row + 1) * COLUMNS).reduce((a, b) => a + b),
      ];
      both += shares[at] * wanted[at];
      either += shares[at] * mass + wanted[at] - shares[at] * wanted[at];
    }
    return both / either;
  });
  return 1 - overlaps.reduce((a, b) => a + b) / 3;
}

test('the overlap loss is 1 − mean IoU, and its gradient is that of the logits', () => {
  const random = createRandom(1);
  const logits = Array.from({ length: ROWS * COLUMNS }, () => random.normal());
  const { loss, gradient } = overlapLoss(
    { rows: ROWS, columns: COLUMNS, values: Float32Array.from(softmax(logits)) },
    truth,
  );
  expect(loss).toBeCloseTo(referenceLoss(softmax(logits)), 6);
  logits.forEach((logit, at) => {
    const [above, below] = [1e-4, -1e-4].map((step) => referenceLoss(softmax(logits.with(at, logit + step))));
    expect(gradient.values[at]).toBeCloseTo((above - below) / 2e-4, 5);
  });
});

test('splitting cells keeps a slope, and stays within each image', () => {
  const { from, to, factor } = splittingLinks({ images: 2, width: 3, height: 3 });
  const valueOf = (cell) => 100 * Math.floor(cell / 9) + 8 * (Math.floor(cell / 3) % 3) + 4 * (cell % 3);
  const fine = new Float32Array(72);
  from.forEach((cell, link) => (fine[to[link]] += factor * valueOf(cell)));
  expect([...fine.subarray(12, 18)]).toEqual([6, 7, 9, 11, 13, 14]);
  expect([fine[35], fine[36]]).toEqual([24, 100]);
});
