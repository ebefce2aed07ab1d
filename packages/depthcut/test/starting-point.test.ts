import { defaultStart, extensionOf, pipelineToFit } from '../../engine/src/runs/starting-point';
import { loadLayers, loadModel } from '@depthcut/presets/internal';
import { expect, test } from 'vitest';
import { load, train } from '../src/node';
import { compare, futons } from './adding-classes';

test.each([
  ['nyu40-medium', {}],
  ['nyu40-medium', { config: 'rgbd-graph', set: ['regressor.epochs=3'] }],
  ['nyu40-medium', { config: 'medium' }],
  ['nyu40-large', { config: 'large' }],
  ['nyu40', { config: 'realtime' }],
  ['nyu40', { config: 'cpmc-o2p' }],
  ['nyu40', { config: { descriptors: ['channels', 'dinov2'] } }],
  ['nyu40', { set: ['descriptors.convnet.backbone.width=48'] }],
])('training starts from %s with %j', async (name, options) => {
  expect((await defaultStart(await loadLayers(options), true)).name).toBe(name);
});

test('where no backbone can run, it starts from nyu40', async () => {
  expect((await defaultStart(await loadLayers({}), false)).name).toBe('nyu40');
});

test("a model with a backbone passes on its descriptors, and not its rooms' ground or its copies", async () => {
  const from = await loadModel('nyu40-medium');
  const { config } = pipelineToFit(await loadLayers({ set: ['descriptors.convnet.epochs=3'] }), from);
  const plain = pipelineToFit(await loadLayers({}), await loadModel('nyu40')).config;
  expect(config.descriptors.at(-1)).toEqual({ ...from.config.descriptors.at(-1), epochs: 3 });
  expect([config.scene, config.train]).toEqual([plain.scene, plain.train]);
});

test('a model is extended only if the list holds all its classes, one that it knows has no examples, and its stages stay', async () => {
  const [from, changes] = [await loadModel('nyu40'), await loadLayers({})];
  const classes = [...from.classes, { id: 41, name: 'cup' }];
  const ignorant = { ...from, training: { ...from.training, unlearned: ['bed'] } };
  expect(extensionOf(changes, from, classes, ['bed', 'cup']).kept).toEqual(['bed']);
  expect(extensionOf(changes, from, classes.slice(1), ['bed'])).toBeUndefined();
  expect(extensionOf(changes, from, classes, ['cup'])).toBeUndefined();
  expect(extensionOf(changes, ignorant, classes, ['bed'])).toBeUndefined();
  expect(extensionOf(await loadLayers({ config: 'cpmc-o2p' }), from, classes, ['bed'])).toBeUndefined();
});

test.each(['nyu40', 'nyu40-realtime', 'nyu13'])(
  'a class that is painted alone is added to %s, which keeps the others',
  async (from) => {
    const { dataset, unseen } = await futons(from);
    const warnings = [];
    const model = await train(dataset, {
      from,
      set: ['train.copies=0'],
      workers: 1,
      observer: { warn: (text) => warnings.push(text) },
    });
    const [before, after] = await Promise.all(
      [from, model].map(async (each) => (await load(each)).segment(unseen.frame)),
    );
    const { overlap, unchanged } = compare(before.labels, after.labels, unseen.labels);
    expect(overlap).toBeGreaterThan(0.6);
    expect(unchanged).toBeGreaterThan(0.95);
    expect(after.objects.map(({ className }) => className)).toContain('futon');
    expect([model.training.kept.length, warnings]).toEqual([dataset.classes.length - 1, []]);
  },
);

test('the trial counts an added class on unlabelled pixels as a false alarm', async () => {
  const { dataset, unseen } = await futons('nyu40-realtime');
  const half = unseen.labels.findIndex((id) => id > 0) + 20 * unseen.frame.width;
  const frames = {
    ...dataset.frames,
    d: dataset.frames.a,
    e: { ...unseen, labels: unseen.labels.slice().fill(0, half) },
  };
  const { heldOut } = (await train({ ...dataset, frames }, { from: 'nyu40-realtime', set: ['train.copies=0'] }))
    .training;
  expect(heldOut.classes).toMatchObject([{ name: 'futon', iou: heldOut.meanIoU, recall: heldOut.pixelAccuracy }]);
  expect(heldOut.classes[0].precision).toBeGreaterThan(0);
  expect(heldOut.classes[0].precision).toBeLessThan(0.6);
});

test('without keeping classes, one that is painted alone is refused', async () => {
  await expect(train((await futons('nyu13')).dataset, { from: 'nyu13', keepClasses: false })).rejects.toThrow(
    'no class stands for the rest',
  );
});
