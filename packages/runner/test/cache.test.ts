import { cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { encodeModel } from '@depthcut/core';
import { encodeCamera, encodeClasses, encodeIds, encodePng } from '@depthcut/io/internal';
import { openDataset } from '@depthcut/io/node';
import { renderRoom } from '@depthcut/testing';
import { temporaryFolder } from '@depthcut/testing/node';
import { afterAll, afterEach, beforeAll, describe, expect, it, vi } from 'vitest';
import { ResultCache } from '@depthcut/engine/internal';
import { createRegistry } from '@depthcut/presets';
import { evaluateDataset, exportFrames, trainDataset } from '../src';
import { DiskStore } from '../src/cache/disk-store';

const root = temporaryFolder(afterAll);
const cache = { folder: join(root, 'cache'), maxBytes: 2 ** 28 };
const config = {
  scene: { focalLength: 65 },
  superpixels: { count: 100 },
  boundaries: { trees: 5 },
  ranker: { trees: 5, top: 20 },
  descriptors: { convnet: { backbone: { width: 8, epochs: 2 } } },
  regressor: { hidden: 16, epochs: 3 },
  train: { copies: 1 },
};

function write(path, bytes) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, bytes);
}

let copies = 0;
/** A new folder, holding the dataset with some files replaced. */
function copyRooms(changes = {}) {
  const folder = join(root, `copy${copies++}`);
  cpSync(join(root, 'rooms'), folder, { recursive: true });
  change(folder, changes);
  return folder;
}

function change(folder, changes) {
  for (const [name, edit] of Object.entries(changes)) {
    const path = join(folder, name);
    write(path, typeof edit === 'string' ? readFileSync(join(folder, edit)) : edit(readFileSync(path, 'utf8')));
  }
}

const train = (folder, settings, set = []) =>
  trainDataset({ folder, pipeline: { config, set }, workers: 1, holdOut: false, ...settings });

let model;
beforeAll(async () => {
  for (const seed of [1, 2]) {
    const { frame, truth, classes } = renderRoom({ seed, width: 80, height: 60 });
    const files = {
      [`color/${seed}.png`]: await encodePng({ ...frame, channels: 3, values: frame.color }),
      [`depth/${seed}.png`]: await encodeIds(
        Uint16Array.from(frame.depth, (metres) => 1000 * metres),
        frame,
      ),
      [`labels/${seed}.png`]: await encodeIds(truth.labels, frame),
      'camera.json': encodeCamera(frame.camera),
      'classes.csv': encodeClasses(classes),
    };
    for (const [name, bytes] of Object.entries(files)) write(join(root, 'rooms', name), bytes);
  }
  model = await train(join(root, 'rooms'), {});
});
afterEach(() => vi.restoreAllMocks());

const NEW_CAMERA = { 'camera.json': (text) => JSON.stringify({ ...JSON.parse(text), fx: 90 }) };

describe('segment', () => {
  async function segment(folder, settings, { set = [], out = 'out', depthUnit, weights = model } = {}) {
    const { frames } = await openDataset(folder, { depthUnit });
    const output = { folder: join(folder, out) };
    const pipeline = { model: weights, set };
    const report = await exportFrames({ operation: 'segment', frames, pipeline, output, workers: 1, ...settings });
    const paths = ['run.json', ...report.frames.flatMap(({ outputs }) => outputs)];
    return { ...report, files: paths.map((path) => readFileSync(join(output.folder, path), 'hex')) };
  }

  it('reuses its work in another folder, and writes again what was removed', async () => {
    const folder = copyRooms();
    const { files } = await segment(folder, { cache });
    expect(await segment(folder, { cache }, { out: 'other' })).toMatchObject({ reused: 2, files });
    rmSync(join(folder, 'out/labels/1.png'));
    expect(await segment(folder, { cache })).toMatchObject({ reused: 2, files });
    expect(await segment(folder, {})).toMatchObject({ reused: 0, files });
  });

  it('reruns only the resolver and what it paints with when that changes', async () => {
    const folder = copyRooms();
    await segment(folder, { cache });
    const late = { set: ['resolver=paint'] };
    const { stageMilliseconds, files } = await segment(folder, { cache }, late);
    expect(
      Object.keys(stageMilliseconds)
        .filter((path) => !path.startsWith('derived.'))
        .sort(),
    ).toEqual(['resolver', 'scene', 'superpixels']);
    expect(files).toEqual((await segment(folder, {}, late)).files);
  });

  it.each([
    ['colour', { 'color/1.png': 'color/2.png' }, {}, 1],
    ['depth', { 'depth/1.png': 'depth/2.png' }, {}, 1],
    ['camera', NEW_CAMERA, {}, 0],
    ['unit', {}, { depthUnit: 0.0015 }, 0],
    ['option', {}, { set: ['superpixels.count=60'] }, 0],
    ['set of weights', {}, { seed: 5 }, 0],
  ])('is not stale after another %s', async (_, changes, { seed, ...options }, reused) => {
    const folder = copyRooms();
    const before = await segment(folder, { cache });
    change(folder, changes);
    if (seed) options.weights = { ...model, fitted: (await train(folder, {}, [`train.seed=${seed}`])).fitted };
    const { files } = await segment(folder, {}, { ...options, out: 'fresh' });
    expect(files.slice(1)).not.toEqual(before.files.slice(1));
    expect(await segment(folder, { cache }, options)).toMatchObject({ files, reused });
  });

  it('keeps nothing of a frame whose files changed while it was computed', async () => {
    const folder = copyRooms();
    const dataset = await openDataset(folder);
    const cached = await new ResultCache(new DiskStore(cache), []).open(dataset, dataset.frames[0]);
    change(folder, { 'depth/1.png': 'depth/2.png' });
    expect(await cached.keep({ [cached.keyOf()]: 1 })).toBe(false);
    expect(cached.recall(cached.keyOf())).toBeUndefined();
  });
});

describe('train and evaluate', () => {
  /** Which learning stages collect and fit during `work`. */
  async function watchLearning(work) {
    const stages = createRegistry()
      .stages()
      .filter(({ learning }) => learning);
    const spies = stages.flatMap(({ id, learning }) =>
      ['collect', 'fit'].map((step) => [`${step} ${id}`, vi.spyOn(learning, step)]),
    );
    const bytes = Buffer.from(await encodeModel(await work())).toString('base64');
    const ran = spies.filter(([, spy]) => spy.mock.calls.length > 0).map(([name]) => name);
    vi.restoreAllMocks();
    return { bytes, ran };
  }

  it('repeats no work, and only the last fit for an option that nothing else reads', async () => {
    const folder = copyRooms();
    const first = await watchLearning(() => train(folder, { cache }));
    expect(first.bytes).toBe(Buffer.from(await encodeModel(model)).toString('base64'));
    expect(first.ran).toHaveLength(10);
    expect(await watchLearning(() => train(folder, { cache }))).toEqual({ bytes: first.bytes, ran: [] });
    const late = ['regressor.epochs=4'];
    const { bytes } = await watchLearning(() => train(folder, {}, late));
    expect(await watchLearning(() => train(folder, { cache }, late))).toEqual({ bytes, ran: ['fit mlp'] });
  });

  it.each([
    ['labels', { 'labels/1.png': 'labels/2.png' }, []],
    ['classes', { 'classes.csv': (text) => text.replace(/(floor,.*,)no/, '$1yes') }, []],
    ['seed', {}, ['train.seed=3']],
    ['options that samples are taken with', {}, ['ranker.useDepth=false']],
  ])('is not stale after other %s', async (_, changes, set) => {
    const folder = copyRooms();
    const scores = async (settings) => {
      const trained = await train(folder, settings, settings.set);
      const source = { pipeline: { model: trained } };
      const dataset = await openDataset(folder);
      const { scores } = await evaluateDataset({ benchmark: 'labels', dataset, source, workers: 1, ...settings });
      return { scores, classes: trained.classes, digests: Object.values(trained.fitted).map(({ digest }) => digest) };
    };
    const before = await scores({ cache });
    change(folder, changes);
    const fresh = await scores({ set });
    expect(fresh).not.toEqual(before);
    expect(await scores({ cache, set })).toEqual(fresh);
  });
});
