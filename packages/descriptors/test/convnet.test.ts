import { createRandom } from '@depthcut/core/internal';
import { takeMatrix, withArena } from '@depthcut/kernels';
import { toByteMatrix } from '@depthcut/learn';
import { describe, expect, test } from 'vitest';
import { gridOf, outlinesOnGrid, truthOnGrid } from '../src/convnet/grid';
import { cropBatch } from '../src/convnet/pyramid/crops';
import { pyramidStage } from '../src/convnet/pyramid/stage';
import { convnet } from '../src/convnet/stage';
import { sampleGrid } from '../src/sample-grid';
import { fitStage } from './fit';

const view = { width: 62, height: 46 };
const classes = ['upright', 'level'].map((name, index) => ({ id: 7 + index, name }));

/** Stripes, upright on one side of a random line and level on the other. No single cell tells which. */
function stripes(seed) {
  const random = createRandom(seed);
  const [border, flipped] = [20 + random.below(20), random.below(2)];
  const classAt = (pixel) => Number(pixel % view.width >= border) ^ flipped;
  const pixels = sampleGrid(view, 2).pixels;
  const values = Float32Array.from(pixels, (pixel) => {
    const along = classAt(pixel) ? Math.floor(pixel / view.width) : pixel % view.width;
    return (along & 4 ? 1 : -1) + 0.2 * random.normal();
  });
  const labels = new Uint16Array(view.width * view.height).map((_, pixel) => 7 + classAt(pixel));
  return {
    view,
    channels: { pixels, vectors: { rows: pixels.length, columns: 1, values } },
    truth: { ...view, labels, objects: Int32Array.from(labels, (id) => id - 6) },
  };
}

const fit = (stage, given, frames, more = {}) => fitStage(stage, given, frames, { classes, ...more });

const SMALL_NET = { width: 8, epochs: 120, rate: 0.02, jitter: 1 };
const FRAMES = [1, 2, 3, 4, 5, 6, 7, 8].map(stripes);

describe('a trained net', async () => {
  let saved;
  const checkpoint = { recall: () => undefined, save: (state) => (saved = structuredClone(state)) };
  const weights = await fit(pyramidStage, SMALL_NET, FRAMES, { checkpoint });
  const net = pyramidStage.create(pyramidStage.options.parse(SMALL_NET), { weights });
  const withFeatures = (inputs) => ({ ...inputs, backbone: net(inputs) });

  test('tells apart what only a neighbourhood shows, in a new frame', async () => {
    const head = await fit(convnet, {}, FRAMES.map(withFeatures));
    const frame = stripes(9);
    const { evidence } = convnet.create({}, { weights: head })(withFeatures(frame));
    const numbers = truthOnGrid(frame.truth, view, evidence, classes);
    const right = numbers.filter((number, cell) => evidence.scores.values[2 * cell + number - 1] > 0.5);
    expect(evidence).toMatchObject({ width: 16, height: 12 });
    expect(right.length / numbers.length).toBeGreaterThan(0.9);
  });

  test('is the same when training carries on from a checkpoint', async () => {
    const steps = [];
    const resumed = { checkpoint: { recall: () => saved, save() {} }, progress: (done) => steps.push(done) };
    expect(await fit(pyramidStage, SMALL_NET, FRAMES, resumed)).toEqual(weights);
    expect([steps[0], steps.at(-1)]).toEqual([101, 120]);
  });
});

test('a grid is found from its pixels, and refused where several vectors share one', () => {
  expect(gridOf({ pixels: sampleGrid(view, 4, 2).pixels }, view)).toEqual({ width: 15, height: 11 });
  expect(gridOf({ pixels: Int32Array.of(0, 2, 4) }, { width: 1, height: 5 })).toEqual({ width: 1, height: 3 });
  const twice = Int32Array.of(...sampleGrid(view, 8).pixels, ...sampleGrid(view, 8).pixels);
  expect(() => gridOf({ pixels: twice }, view)).toThrow('one vector for each cell');
});

test('the truth turns with the view', () => {
  const truth = { width: 2, height: 1, labels: Uint16Array.of(7, 8) };
  expect([...truthOnGrid(truth, { turns: 1 }, { width: 1, height: 2 }, classes)]).toEqual([1, 2]);
  expect([...truthOnGrid(truth, { turns: 3 }, { width: 1, height: 2 }, classes)]).toEqual([2, 1]);
});

test('outlines lie within reach of another object, and do not wrap around a row', () => {
  const size = { width: 6, height: 2 };
  const objects = Int32Array.of(1, 1, 1, 1, 2, 2, 1, 1, 1, 1, 1, 0);
  expect([...outlinesOnGrid({ ...size, objects }, {}, size, 1)]).toEqual([1, 1, 1, 2, 2, 2, 1, 1, 1, 1, 2, 0]);
});

test('a cell keeps its class when crops swap their parts', () => {
  const samples = [0, 1, 2, 3].map((column) => ({
    ...toByteMatrix({ rows: 400, columns: 2, values: new Float32Array(800).fill(column) }),
    size: Int32Array.of(20, 20),
    numbers: new Uint16Array(400).fill(column + 1),
    outlines: new Uint8Array(400).fill(1 + (column % 2)),
  }));
  const settings = { size: { width: 8, height: 6 }, jitter: 0, zooms: true, classWeights: new Float32Array(4).fill(1) };
  const swaps = [1, 2, 3, 4].map((seed) =>
    withArena((arena) => {
      const { input, classes, outlines } = cropBatch(arena, samples, settings, createRandom(seed));
      const shown = [...takeMatrix(arena, input).values.filter((_, at) => at % 2 === 1)];
      expect([...classes.cells].map((cell) => cell % 4)).toEqual(shown);
      expect([...outlines.cells].map((cell) => cell % 2)).toEqual(shown.map((column) => column % 2));
      return shown[0] !== shown[7];
    }),
  );
  expect(swaps).toContain(true);
});
