import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { collectInMemory, encodeModel, trainModel } from '@depthcut/core';
import { loadPipeline } from '@depthcut/presets';
import { renderRoom } from '@depthcut/testing';
import { contractTests } from '@depthcut/testing/contract';
import { temporaryFolder } from '@depthcut/testing/node';
import { afterAll, expect, test, vi } from 'vitest';
import plugin from '../src';
import { GRAPHS, PATCH } from './graphs';

const folder = temporaryFolder(afterAll);
vi.stubEnv('DEPTHCUT_ASSETS', join(folder, 'assets'));
afterAll(() => vi.unstubAllEnvs());
const room = renderRoom({ seed: 1, width: 64, height: 48 });

function save(name, graph) {
  writeFileSync(join(folder, name), graph);
  return join(folder, name);
}

async function describeFrame(graph, more = {}, frame = room.frame) {
  const entry = { use: 'onnx', file: save('net.onnx', graph), side: 64, patch: PATCH, step: PATCH, ...more };
  const config = { scene: { maxEnlargement: 1 }, descriptors: [entry] };
  const pipeline = await loadPipeline({ model: null, config, plugins: [plugin] });
  const [run, node] = [pipeline.open(frame), pipeline.graph.nodes.get('descriptors.onnx')];
  return {
    view: await run.get('view'),
    options: node.options,
    ...(await run.result(node).finally(() => pipeline.dispose())),
  };
}

/** Each vector must be the normalised mean colour of the view's patch that holds its pixel. */
function expectPatchMeans({ view, options, vectors, pixels }) {
  expect([vectors.rows, vectors.columns]).toEqual([(view.width * view.height) / PATCH ** 2, 3]);
  pixels.forEach((pixel, row) => {
    const [left, top] = [pixel % view.width, pixel / view.width].map((at) => PATCH * Math.floor(at / PATCH));
    view.rgb.forEach((plane, channel) => {
      let sum = 0;
      for (let y = top; y < top + PATCH; y++)
        for (let x = left; x < left + PATCH; x++) sum += plane[y * view.width + x];
      const expected = (sum / PATCH ** 2 / 255 - options.mean[channel]) / options.deviation[channel];
      expect(vectors.values[3 * row + channel]).toBeCloseTo(expected, 3);
    });
  });
}

test.each(['convolutional', 'channels-last', 'transformer'])(
  'a %s backbone gives each pixel its cell',
  async (kind) => {
    expectPatchMeans(await describeFrame(GRAPHS[kind]));
  },
);

test("a graph's own input size comes before the option", async () => {
  expectPatchMeans(await describeFrame(GRAPHS['fixed-size'], { side: 500 }));
});

test('a frame on its side is set upright for the backbone', async () => {
  const frame = { ...room.frame, camera: { ...room.frame.camera, up: [1, 0, 0] } };
  const described = await describeFrame(GRAPHS.transformer, {}, frame);
  expect(described.view.width).toBe(48);
  expectPatchMeans(described);
});

test('any output can be chosen', async () => {
  expectPatchMeans(await describeFrame(GRAPHS.classifier, { output: 'map' }));
});

test.each([
  [GRAPHS.classifier, {}, /its output is \[1, 3\], which is no feature map/],
  [GRAPHS.classifier, { output: 'maps' }, /no output "maps"\. Did you mean "map"/],
  [GRAPHS.transformer, { patch: 8 }, /193 tokens for 8×6 patches/],
  [GRAPHS.text, {}, /must take one float32 image.*takes float32 \[1, words\]/],
  [Buffer.from('not a graph'), {}, /protobuf/i],
])('a graph that cannot serve is refused by name (%#)', async (graph, options, reason) => {
  const error = await describeFrame(graph, options).catch((thrown) => thrown);
  expect(error).toMatchObject({ name: 'ConfigError', message: expect.stringMatching(reason) });
  expect(error.message).toContain('net.onnx');
});

async function train(file) {
  const config = {
    scene: { maxEnlargement: 1 },
    superpixels: { count: 100 },
    boundaries: 'gb',
    ranker: { trees: 10, top: 40 },
    descriptors: [{ use: 'onnx', file, side: 128, patch: PATCH, step: 1, pooler: 'average' }],
    regressor: { hidden: 32, epochs: 200, rate: 0.01, dropout: 0 },
    train: { copies: 0 },
  };
  const pipeline = await loadPipeline({ model: null, config, plugins: [plugin] });
  const collect = collectInMemory(pipeline.registry, () => room);
  return trainModel({ ...pipeline, classes: room.classes, frames: ['room'], collect });
}

test('a model holds only the hash of its backbone, and labels from the kept copy once the file is gone', async () => {
  const file = save('gone.onnx', GRAPHS.transformer);
  const model = await encodeModel(await train(file));
  expect(Buffer.from(model).includes(GRAPHS.transformer)).toBe(false);
  rmSync(file);
  const { labels } = await (await loadPipeline({ model, plugins: [plugin] })).segment(room.frame);
  const share = (isRight) => room.truth.labels.filter(isRight).length / labels.length;
  const bestGuess = Math.max(...room.classes.map(({ id }) => share((label) => label === id)));
  expect(share((label, pixel) => label === labels[pixel])).toBeGreaterThan(bestGuess + 0.1);
  expect(process.env.ORT_DISABLE_TELEMETRY).toBe('1');
  rmSync(join(folder, 'assets'), { recursive: true });
  const elsewhere = await loadPipeline({ model, plugins: [plugin] });
  await expect(elsewhere.segment(room.frame)).rejects.toThrow(/gone\.onnx cannot be read.*can also be put at/);
  await expect(train(file)).rejects.toThrow(/gone\.onnx cannot be read/);
});

const options = { onnx: { file: save('contract.onnx', GRAPHS.transformer), side: 32, patch: PATCH } };
for (const { name, run } of contractTests(plugin, { options })) test(name, run);
