import { createRandom } from '@depthcut/core';
import { putMatrix, takeMatrix, withArena } from '@depthcut/kernels';
import { Matrix, SingularValueDecomposition } from 'ml-matrix';
import { expect, test } from 'vitest';
import {
  averagingLinks,
  crossEntropy,
  declareNet,
  enlargingLinks,
  finishNet,
  orthogonalise,
  Pass,
  repeatingLinks,
  softmax,
  TrainingPass,
} from '../src/internal';
import { referenceMaps, referencePass } from './reference-pass';

const random = createRandom(1);
const noise = (rows, columns) => ({ rows, columns, values: new Float32Array(rows * columns).map(random.normal) });
const putMaps = (arena, matrix, grid) => ({ ...putMatrix(arena, matrix), grid });

test.each([{ size: 1 }, { size: 2, stride: 2 }, { size: 3 }, { size: 3, stride: 2 }, { size: 3, dilation: 4 }])(
  'a convolution equals the sum over its window: %o',
  (window) => {
    const { size } = window;
    // More cells than one band holds, with odd sides and channels.
    const [grid, channels, outputs] = [{ images: 2, width: 37, height: 31 }, 5, 6];
    const input = noise(2 * 37 * 31, channels);
    const weights = noise(size * size * channels, outputs).values;
    const { values } = withArena((arena) => {
      const pass = new Pass(arena, { 'only.weights': weights });
      return takeMatrix(arena, pass.convolve('only', putMaps(arena, input, grid), { ...window, outputs }));
    });
    const expected = referencePass({ 'only.weights': weights })
      .convolve('only', referenceMaps(input, grid), { ...window, outputs })
      .cells.flat();
    expect(values.length).toBe(expected.length);
    expect(values.reduce((worst, value, at) => Math.max(worst, Math.abs(value - expected[at])), 0)).toBeLessThan(0.03);
  },
);

test('enlarging keeps the coarse cells and fills in between them', () => {
  const [coarse, fine] = [
    { images: 1, width: 2, height: 2 },
    { images: 1, width: 4, height: 3 },
  ];
  const cells = { rows: 4, columns: 4, values: new Float32Array(16).map((_, at) => [0, 4, 8, 20][at >> 2]) };
  const { values } = withArena((arena) => {
    const pass = new Pass(arena, {});
    return takeMatrix(
      arena,
      pass.addInto(pass.zeros(fine, 4), putMaps(arena, cells, coarse), enlargingLinks(coarse, fine)),
    );
  });
  expect([...values.filter((_, at) => at % 4 === 0)]).toEqual([0, 2, 4, 4, 4, 8, 12, 12, 8, 14, 20, 20]);
});

/** Has every kind of step, and maps that are read twice. */
function everyStep(pass, input) {
  const layer = (name, maps, window, addend) =>
    pass.activate(name, pass.convolve(name, maps, { outputs: 8, ...window }), addend);
  const fine = layer('fine', input, { size: 2, stride: 2 });
  const coarse = layer('coarse', fine, { size: 3, stride: 2 });
  const deep = layer('deep', coarse, { size: 3, dilation: 2 }, coarse);
  const mean = pass.addInto(pass.zeros({ ...deep.grid, width: 1, height: 1 }, 8), deep, averagingLinks(deep.grid));
  const joined = pass.convolve('join', fine, { size: 1, outputs: 8 });
  pass.addInto(joined, deep, enlargingLinks(deep.grid, fine.grid));
  pass.addInto(joined, mean, repeatingLinks(fine.grid));
  return pass.convolve('classes', pass.activate('join', joined), { size: 1, outputs: 3 });
}

const GRID = { images: 2, width: 27, height: 22 };
const INPUT = noise(2 * 27 * 22, 5);
const OUTPUT_CELLS = 2 * 14 * 11;
const TRUTH = {
  cells: new Int32Array(OUTPUT_CELLS).map((_, cell) => 3 * cell + (cell < 100 ? 0 : random.below(3))),
  amounts: new Float32Array(OUTPUT_CELLS).map(random.next),
};

function train(tensors) {
  return withArena((arena) => {
    const pass = new TrainingPass(arena, tensors);
    const output = everyStep(pass, putMaps(arena, INPUT, GRID));
    const logits = takeMatrix(arena, output).values;
    return {
      logits,
      loss: crossEntropy(output, TRUTH),
      slopes: pass.backward([[output, output]]),
      moments: pass.moments,
    };
  });
}

function referenceLoss(tensors) {
  const { cells } = everyStep(referencePass(tensors), referenceMaps(INPUT, GRID));
  return cells.reduce((loss, logits, cell) => {
    const total = logits.reduce((sum, logit) => sum + Math.exp(logit), 0);
    return loss + TRUTH.amounts[cell] * (Math.log(total) - logits[TRUTH.cells[cell] % 3]);
  }, 0);
}

test("every tensor's gradient equals the numerical slope of a plain version's loss", () => {
  const { tensors } = declareNet(everyStep, 5, random);
  const { loss, slopes } = train(tensors);
  expect(loss / referenceLoss(tensors)).toBeCloseTo(1, 3);
  expect(Object.keys(slopes).sort()).toEqual(Object.keys(tensors).sort());
  for (const [name, slope] of Object.entries(slopes)) {
    for (let trial = 0; trial < 3; trial++) {
      const direction = slope.map(random.normal);
      const moved = (step) => Float64Array.from(tensors[name], (value, at) => value + step * direction[at]);
      const [ahead, behind] = [1e-7, -1e-7].map((step) => referenceLoss({ ...tensors, [name]: moved(step) }));
      const expected = slope.reduce((sum, value, at) => sum + value * direction[at], 0);
      // Rounding switches a few rectifiers, which is all the difference that there is.
      expect(Math.abs((ahead - behind) / 2e-7 - expected) / Math.hypot(...slope), name).toBeLessThan(0.1);
    }
  }
});

test('a finished net gives what training gave on the batch whose moments it has', () => {
  const { tensors } = declareNet(everyStep, 5, random);
  const { logits, moments } = train(tensors);
  const { values } = withArena((arena) =>
    takeMatrix(arena, everyStep(new Pass(arena, finishNet(tensors, moments)), putMaps(arena, INPUT, GRID))),
  );
  expect(values).toEqual(logits);
});

test.each([1, 3, 4, 13])('softmax over %i columns equals its definition', (columns) => {
  const scores = noise(9, columns);
  scores.values[0] = 500;
  const { values } = withArena((arena) => {
    const matrix = putMatrix(arena, scores);
    softmax(matrix);
    return takeMatrix(arena, matrix);
  });
  values.forEach((share, at) => {
    const row = [...scores.values.subarray(at - (at % columns)).subarray(0, columns)];
    expect(share).toBeCloseTo(1 / row.reduce((sum, score) => sum + Math.exp(score - scores.values[at]), 0), 4);
  });
});

test.each([
  [40, 12],
  [12, 40],
])('orthogonalising %i×%i keeps the singular vectors and brings the values near 1', (rows, columns) => {
  const matrix = noise(rows, columns);
  const { values } = withArena((arena) => takeMatrix(arena, orthogonalise(arena, putMatrix(arena, matrix))));
  const [before, after] = [matrix.values, values].map((flat) => Matrix.from1DArray(rows, columns, [...flat]));
  const { leftSingularVectors, rightSingularVectors } = new SingularValueDecomposition(before, { autoTranspose: true });
  const inBasis = leftSingularVectors.transpose().mmul(after).mmul(rightSingularVectors);
  inBasis.apply((row, column) => {
    expect(Math.abs(inBasis.get(row, column) - (row === column ? 0.95 : 0))).toBeLessThan(row === column ? 0.3 : 0.01);
  });
});
