import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { datasetFiles } from '@depthcut/io/internal';
import { readIds } from '@depthcut/io/node';
import { renderRoom } from '@depthcut/testing';
import { temporaryFolder } from '@depthcut/testing/node';
import { afterAll, beforeAll, expect, test } from 'vitest';
import * as inBrowser from '../src/browser';
import { evaluate, load, openDataset, readFrame, train } from '../src/node';

const root = temporaryFolder(afterAll);
const folder = join(root, 'rooms');
const config = {
  scene: { focalLength: 65 },
  superpixels: { count: 100 },
  ranker: { top: 20 },
  regressor: { epochs: 3 },
};
const options = { config, from: 'nyu40', workers: 1 };
const digestsOf = ({ fitted }) => Object.values(fitted).map(({ digest }) => digest);
let model, inMemory;

beforeAll(async () => {
  for (const seed of [1, 2]) {
    for (const { path, bytes } of await datasetFiles(`r${seed}`, renderRoom({ seed, width: 80, height: 60 }))) {
      mkdirSync(dirname(join(folder, path)), { recursive: true });
      writeFileSync(join(folder, path), bytes);
    }
  }
  model = await train(folder, { ...options, out: join(root, 'my.model') });
  const dataset = await openDataset(folder);
  inMemory = { classes: (await dataset.readClasses()).classes, frames: {} };
  for (const reference of dataset.frames) {
    const [labels, instances] = await Promise.all(
      [reference.labels, reference.instances].map(async (path) => path && (await readIds(path)).ids),
    );
    inMemory.frames[reference.name] = { frame: await readFrame(reference), labels, instances };
  }
});

test('train takes over the stages that know nothing of classes', () => {
  expect(model.training).toMatchObject({
    from: 'nyu40',
    frames: 2,
    reused: ['boundaries', 'descriptors.convnet.backbone', 'ranker'],
  });
});

test('a folder, an open dataset and frames in memory give the same model and scores, in Node and in a browser', async () => {
  const { scores } = await evaluate(folder, { model, workers: 1 });
  expect(scores.pixelAccuracy).toBeGreaterThan(0.7);
  for (const [library, data] of [
    [{ train, evaluate }, await openDataset(folder)],
    [{ train, evaluate }, inMemory],
    [inBrowser, inMemory],
  ]) {
    const other = await library.train(data, options);
    expect([digestsOf(other), other.training]).toEqual([digestsOf(model), model.training]);
    expect((await library.evaluate(data, { model, workers: 1 })).scores).toEqual(scores);
  }
});

test('load takes a model in any form, or options', async () => {
  const { frame } = inMemory.frames.r1;
  const path = join(root, 'my.model');
  const { labels } = await (await load(model)).segment(frame);
  for (const source of [path, readFileSync(path), { model: path }])
    expect((await (await load(source)).segment(frame)).labels).toEqual(labels);
  expect((await load()).model.name).toBe('nyu40');
  expect((await load(null, { config })).config.ranker.top).toBe(20);
});

test('a plugin function takes part in training and scoring, whatever the workers and the cache', async () => {
  let runs = 0;
  const plugin = ({ z, defineStage }) => ({
    name: 'inline',
    apiVersion: 1,
    stages: [
      defineStage({
        ...{ kind: 'descriptor', form: 'regional', id: 'ones', version: 1, description: 'For a test.' },
        needs: ['regions'],
        options: z.object({}),
        create:
          () =>
          ({ regions }) => (
            runs++,
            { rows: regions.count, columns: 1, values: new Float32Array(regions.count).fill(1) }
          ),
      }),
    ],
  });
  const settings = { plugins: [plugin], workers: 2, cache: { folder: join(root, 'cache'), maxBytes: 2 ** 26 } };
  const own = await train(folder, { ...settings, config: { ...config, descriptors: ['geocentric', 'ones'] } });
  expect(runs).toBe(4);
  await evaluate(folder, { ...settings, model: own });
  await evaluate(folder, { ...settings, model: own });
  expect(runs).toBe(8);
});

test('what is wrong is in the error itself', async () => {
  const { frame } = inMemory.frames.r1;
  const labels = new Uint16Array(80 * 60).fill(9);
  await expect(train({ classes: ['cup', 'background'], frames: { a: { frame, labels } } })).rejects.toThrow(
    'a: holds id 9',
  );
  await expect(evaluate({ ...inMemory, frames: { a: { frame, labels: [1] } } })).rejects.toThrow(
    'must be 4800 whole numbers',
  );
  await expect(train(inMemory, { split: 'train' })).rejects.toThrow('"split" applies to a dataset folder');
  await expect(evaluate(folder, { task: 'object' })).rejects.toThrow('Did you mean "objects"');
});
