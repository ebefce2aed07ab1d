import { createRandom } from '@depthcut/core';
import { describe, expect, test } from 'vitest';
import { CHANNEL_NAMES } from '../src';
import { readInput } from '../src/convnet/decoder/input';
import { decoderStage } from '../src/convnet/decoder/stage';
import { truthOnGrid } from '../src/convnet/grid';
import { convnet } from '../src/convnet/stage';
import { fitStage } from './fit';

const classes = ['wall', 'low shelf', 'high shelf'].map((name, index) => ({ id: index + 1, name }));
const CHANNELS = CHANNEL_NAMES.length;

function onGrid(grid, columns, valueAt) {
  const rows = grid.width * grid.height;
  const values = new Float32Array(rows * columns).map((_, at) => valueAt(Math.floor(at / columns), at % columns));
  return { grid, vectors: { rows, columns, values } };
}

/** The patches tell walls from shelves, and only the channels tell the shelves apart. */
function scene(seed, grid = { width: 6, height: 4 }) {
  const random = createRandom(seed);
  const kinds = Array.from({ length: grid.width * grid.height }, () => random.below(3));
  const view = { width: 8 * grid.width, height: 8 * grid.height };
  const kindUnder = (cell, across) => {
    const [x, y] = [cell % (across * grid.width), cell / (across * grid.width)].map((at) => Math.floor(at / across));
    return kinds[y * grid.width + x];
  };
  const noisy = (isHigh) => (isHigh ? 1 : -1) + 0.2 * random.normal();
  return {
    view,
    backbone: onGrid(grid, 12, (cell) => 50 + 10 * noisy(kinds[cell] > 0)),
    channels: onGrid({ width: 4 * grid.width, height: 4 * grid.height }, CHANNELS, (cell) =>
      noisy(kindUnder(cell, 4) === 2),
    ),
    truth: { ...view, labels: new Uint16Array(view.width * view.height).map((_, pixel) => 1 + kindUnder(pixel, 8)) },
  };
}

describe('a decoder trained on frames of two shapes', async () => {
  const given = { width: 16, passed: 4, epochs: 60, rate: 0.02 };
  const frames = [1, 2, 3, 4, 5, 6, 7].map((seed) => scene(seed)).concat(scene(8, { width: 4, height: 6 }));
  const decode = decoderStage.create(decoderStage.options.parse(given), {
    weights: await fitStage(decoderStage, given, frames, { classes }),
  });
  const withFeatures = (inputs) => ({ ...inputs, backbone: decode(inputs) });
  const classify = convnet.create(
    {},
    { weights: await fitStage(convnet, { rate: 0.05 }, frames.map(withFeatures), { classes }) },
  );

  function accuracy(inputs, isRight) {
    const { evidence } = classify(withFeatures(inputs));
    const numbers = truthOnGrid(inputs.truth, inputs.view, evidence, classes);
    const right = numbers.filter((number, cell) => isRight(evidence.scores.values.subarray(3 * cell), number - 1));
    return right.length / numbers.length;
  }

  test('gives its own and the passed channels, at twice the resolution', () => {
    expect(decode(scene(9))).toMatchObject({ grid: { width: 12, height: 8 }, vectors: { rows: 96, columns: 8 + 4 } });
  });

  test('joins what the patches and the channels show, also at another size', () => {
    expect(accuracy(scene(9, { width: 9, height: 7 }), (scores, column) => scores[column] > 0.5)).toBeGreaterThan(0.95);
  });

  test('still reads the patches of a frame with no depth', () => {
    const colorOnly = { ...scene(10), channels: undefined };
    expect(accuracy(colorOnly, (scores, column) => scores[0] > 0.5 === (column === 0))).toBeGreaterThan(0.9);
  });
});

test('channels are averaged onto a coarser grid, and repeated on a finer one', () => {
  const backbone = onGrid({ width: 1, height: 1 }, 1, () => 0);
  const channelsOn = (grid) => [
    ...readInput({ backbone, channels: onGrid(grid, 1, (cell) => cell), view: grid }).channels.values,
  ];
  expect(channelsOn({ width: 4, height: 2 })).toEqual([0.5, 2.5, 4.5, 6.5]);
  expect(channelsOn({ width: 1, height: 2 })).toEqual([0, 0, 1, 1]);
});
