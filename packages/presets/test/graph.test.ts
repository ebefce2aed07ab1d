import { createRandom, Pipeline, Registry, resolveConfig } from '@depthcut/core';
import geometry from '@depthcut/geometry';
import superpixels from '@depthcut/superpixels';
import boundaries from '@depthcut/boundaries';
import { renderRoom } from '@depthcut/testing';
import { expect, test } from 'vitest';
import { loadModel, loadPipeline } from '../src';

const { frame } = renderRoom({ seed: 1, width: 64, height: 48 });
const SMALL = { scene: { maxEnlargement: 1 }, superpixels: { count: 50 } };

/** `source` counts its runs, `reader` has it for a part, and `gain` is a derivation with an option. */
function counting() {
  const runs = [];
  const plugin = ({ z, defineStage }) => {
    const common = { version: 1, description: 'For a test.', needs: [] };
    const dense = { ...common, kind: 'descriptor', form: 'dense' };
    const features = (value) => ({
      vectors: { rows: 1, columns: 1, values: Float32Array.of(value) },
      pixels: Int32Array.of(0),
    });
    return {
      name: 'counting',
      apiVersion: 1,
      stages: [
        defineStage({
          ...dense,
          id: 'source',
          options: z.object({ value: z.number().default(1) }),
          create:
            ({ value }) =>
            () => (runs.push(value), features(value)),
        }),
        defineStage({
          ...dense,
          id: 'reader',
          parts: { from: { kind: 'descriptor', default: 'source' } },
          options: z.object({}),
          create:
            () =>
            ({ from }) =>
              from,
        }),
        defineStage({
          ...common,
          kind: 'derivation',
          id: 'gain',
          gives: 'gain',
          options: z.object({ by: z.number().default(1) }),
          create:
            ({ by }) =>
            () =>
              by,
        }),
      ],
    };
  };
  const load = (config) =>
    loadPipeline({ model: null, plugins: [plugin], config: { ...SMALL, extends: 'realtime', ...config } });
  return { runs, load };
}

test('geometry and superpixels alone make a pipeline', async () => {
  const registry = new Registry([geometry, superpixels]);
  const config = resolveConfig(registry, [
    { source: 'test', values: { scene: 'resample', superpixels: 'slic' } },
    { source: 'test', values: SMALL },
  ]);
  const pipeline = new Pipeline(registry, config);
  await expect(pipeline.segment(frame)).rejects.toThrow('This config leaves "resolver" out');
  expect(await pipeline.superpixels(frame)).toEqual(
    await (await loadPipeline({ model: null, config: SMALL })).superpixels(frame),
  );
});

test('a stage that lacks its input names the slot or the plugin that would give it', async () => {
  await expect(loadPipeline({ model: null, set: ['boundaries=none'] })).rejects.toThrow(
    /"hierarchy".*leaves "boundaries" out/,
  );
  const registry = new Registry([geometry, superpixels, boundaries]);
  const values = { scene: 'resample', superpixels: 'slic', boundaries: 'learned' };
  expect(() => new Pipeline(registry, resolveConfig(registry, [{ source: 'test', values }]))).toThrow(
    'requires "@depthcut/descriptors"',
  );
});

test('nyu40-realtime holds only the weights that it reads, and stays usable when asked for more', async () => {
  expect(Object.keys((await loadModel('nyu40-realtime')).fitted).sort()).toEqual([
    'descriptors.convnet',
    'descriptors.convnet.backbone',
  ]);
  const pipeline = await loadPipeline({ model: 'nyu40-realtime', config: SMALL });
  for (const attempt of [1, 2])
    await expect(pipeline.boundaries(frame), `${attempt}`).rejects.toThrow('leaves "boundaries" out');
  expect((await pipeline.segment(frame)).labels).toHaveLength(64 * 48);
});

test.each([
  ['by its path', 'descriptors.source'],
  ['twice', { use: 'source', value: 7 }],
])('a stage that is named %s feeds several, and runs once', async (_, from) => {
  const { runs, load } = counting();
  const pipeline = await load({
    descriptors: [
      { use: 'reader', from },
      { use: 'source', value: 7 },
      { use: 'reader', from },
    ],
  });
  const run = pipeline.open(frame);
  await run.get('evidence');
  expect((await run.result(pipeline.graph.nodes.get('descriptors.reader#2'))).vectors.values[0]).toBe(7);
  expect(runs).toEqual([7]);
});

test('a path that leads nowhere, or in a circle, is refused', async () => {
  const { load } = counting();
  await expect(load({ descriptors: ['source', { use: 'reader', from: 'descriptors.sourse' }] })).rejects.toThrow(
    'Did you mean "descriptors.source"',
  );
  await expect(load({ descriptors: [{ use: 'reader', from: 'descriptors.reader' }] })).rejects.toThrow('in a cycle');
});

test('a derived stage takes options', async () => {
  expect(await (await counting().load({ derived: { gain: { by: 3 } } })).open(frame).get('gain')).toBe(3);
});

test("a labelling gives each pixel's class probabilities, and dense features their grid", async () => {
  const pipeline = await loadPipeline({ config: SMALL });
  const run = pipeline.open(frame);
  const {
    labels,
    confidence,
    probabilities: { table, rows },
  } = await run.get('labelling');
  for (const pixel of createRandom(1).sample(labels.length, 20)) {
    const row = table.values.subarray(rows[pixel] * table.columns, (rows[pixel] + 1) * table.columns);
    expect(row.reduce((sum, share) => sum + share)).toBeCloseTo(1, 4);
    expect(row[pipeline.classes.findIndex(({ id }) => id === labels[pixel])]).toBe(confidence[pixel]);
  }
  expect((await run.get('channels')).grid).toEqual({ width: 32, height: 24 });
});
