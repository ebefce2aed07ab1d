// What the release stored opens today, and gives what it gave then.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { decodeModel, encodeModel } from '@depthcut/core';
import { inspectDataset, openDataset, readFrame, readIds } from '@depthcut/io/node';
import { loadModel, loadPipeline } from '@depthcut/presets';
import { renderRoom } from '@depthcut/testing';
import { expect, test } from 'vitest';
import { train } from '../../../packages/depthcut/src/node';
import onnx from '../../../packages/onnx/src';
import fpfh from '../fixtures/fpfh.js';
import nearest from '../fixtures/nearest.js';
import { FIXTURES, readFixture } from './project';
import { CONFIGS, ROOM, SHIPPED } from './stored';

const DATASET = join(FIXTURES, 'dataset');
const plugins = [nearest, fpfh, onnx];
const fileOf = (name) => join(FIXTURES, 'models', `${name}.model`);
const unseen = await readFrame((await openDataset(DATASET, { split: 'val' })).frames[0]);
const room = renderRoom(ROOM).frame;

async function expectLabels(name, model, frame) {
  const pipeline = await loadPipeline({ model, plugins });
  const { labels } = await pipeline.segment(frame);
  await pipeline.dispose();
  const { ids } = await readIds(join(FIXTURES, 'labels', `${name}.png`));
  expect(new Set(ids).size, 'classes in the fixture').toBeGreaterThan(2);
  expect([labels.length, labels.filter((id, pixel) => id !== ids[pixel]).length]).toEqual([ids.length, 0]);
}

test.each(SHIPPED)("%s gives the release's labels", (name) => expectLabels(name, name, room));

// There is no net.onnx: that model holds its graph.
test.each(Object.keys(CONFIGS))("the release's %s model gives its labels, also when saved again", async (name) => {
  await expectLabels(name, fileOf(name), unseen);
  await expectLabels(name, await encodeModel(await decodeModel(readFileSync(fileOf(name)), name)), unseen);
});

test("the release's dataset folder reads as it did", async () => {
  const { classes, depth, frames, labelled, sizes, splits } = readFixture('dataset.json');
  const { nearest, median, farthest, holes } = depth;
  const facts = await inspectDataset(DATASET);
  expect(facts).toMatchObject({ classes, depth: { nearest, median, farthest, holes }, sizes, splits, problems: [] });
  expect([facts.frames, facts.labelled.length]).toEqual([frames, labelled]);
});

test("training starts from the release's model, and keeps its weights", async () => {
  const { fitted } = await loadModel(fileOf('default'));
  const model = await train(DATASET, { config: CONFIGS.default, from: fileOf('default'), workers: 1 });
  expect(model.training.reused).toEqual(['boundaries', 'descriptors.convnet.backbone', 'ranker']);
  for (const path of model.training.reused) expect(model.fitted[path].digest).toBe(fitted[path].digest);
});

test('a plugin that learns in folds trains to the weights that it did, and so does the regressor after it', async () => {
  const config = { ...CONFIGS.plugins, plugins: [] };
  const model = await train(DATASET, { split: 'train', config, plugins, from: null });
  const digestsOf = ({ fitted }) => ['descriptors.nearest', 'regressor'].map((path) => fitted[path].digest);
  expect(digestsOf(model)).toEqual(digestsOf(await loadModel(fileOf('plugins'))));
});
