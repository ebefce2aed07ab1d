import { beforeEach, expect, test } from 'vitest';
import { Pipeline } from '../src';
import { calls, registry, toyPlugin, trusting } from './toy-plugin';
import { configWith, frameOf, train } from './toy-training';

const model = await train(configWith());
const pipelineWith = (...settings) => new Pipeline(registry, configWith(...settings), model);
beforeEach(() => void calls.splice(0));

test('only what a product needs is computed, and each stage once', async () => {
  const run = pipelineWith().open(frameOf(9));
  await run.get('superpixels');
  expect(calls).toEqual(['copy', 'cells', 'superpixels']);
  expect(await run.get('labelling')).toEqual([9, 2]);
  expect(new Set(calls).size).toBe(calls.length);
});

test('pipelines that share a cache rerun only what a change reaches', async () => {
  const [cache, frame] = [new Map(), frameOf(9)];
  await pipelineWith().open(frame, { cache }).get('labelling');
  calls.splice(0);
  await pipelineWith('regressor.gain=2').open(frame, { cache }).get('labelling');
  expect(calls).toEqual(['echo', 'pass']);
});

test("a cache that is handed another frame gives none of the first one's products", async () => {
  const cache = new Map();
  const [first, second] = [9, 4].map((width) => pipelineWith().open(frameOf(width), { cache }));
  expect([await first.get('labelling'), await second.get('labelling')]).toEqual([
    [9, 2],
    [4, 2],
  ]);
  expect(await pipelineWith().open(frameOf(6), { cache }).get('labelling')).toEqual([6, 2]);
});

test('a colour-only frame is refused only by what needs depth', async () => {
  const pipeline = pipelineWith('superpixels={use: tree, weight: deep}');
  await expect(pipeline.open(frameOf(1)).get('partition')).rejects.toThrow(/has no depth/);
  expect(await pipeline.open({ ...frameOf(1), depth: Float32Array.of(1) }).get('partition')).toEqual({ count: 7 });
});

test('a cycle and a missing product are config errors', () => {
  expect(() => pipelineWith('superpixels=loop')).toThrow(
    /cycle: superpixels → boundaries → derived.superpixels → superpixels/,
  );
  expect(() => pipelineWith('descriptors=needy')).toThrow(/No stage gives "nromals", which the descriptor "needy"/);
});

test('a model takes another superpixelizer, but no other layout of features', async () => {
  expect(await pipelineWith('superpixels=tree').open(frameOf(9)).get('labelling')).toEqual([9, 2]);
  const check = (setting) => () => pipelineWith(setting).check('labelling');
  expect(check('descriptors=[points, width]')).toThrow(
    /learned from width, first, points, and would now read first, points, width/,
  );
  expect(check('descriptors.points.size=3')).toThrow(/descriptors.points.size was 2 in training and is now 3/);
  expect(check('regressor.epochs=2')).toThrow(/regressor.epochs was 1/);
  expect(() => pipelineWith('descriptors=width').check('proposals')).not.toThrow();
  expect(() => new Pipeline(registry, configWith()).check('proposals')).toThrow(/No model was given/);
});

test('a model says which plugin or stage version it needs', () => {
  const changed = (change) =>
    trusting((host) => ({ ...toyPlugin(host), stages: toyPlugin(host).stages.flatMap(change) }));
  const without = changed((stage) => (stage.id === 'points' ? [] : stage));
  expect(() => new Pipeline(without, configWith('descriptors=width'), model)).toThrow(
    /descriptor "points" of plugin "toys"/,
  );
  const newer = changed((stage) => (stage.id === 'points' ? { ...stage, version: 2 } : stage));
  expect(() => new Pipeline(newer, configWith(), model).check('labelling')).toThrow(
    /version 1 of the descriptor "points"/,
  );
});

test('an error in a stage names the stage and its plugin', async () => {
  await expect(pipelineWith('descriptors=broken').open(frameOf(1)).get('features')).rejects.toThrow(
    /Plugin "toys": the descriptor "broken"/,
  );
});

test('a descriptor with no pooler gives the regressor nothing, and may change under its weights', async () => {
  const settings = ['descriptors.points.pooler=none'];
  const unpooled = await train(configWith(...settings));
  const changed = new Pipeline(registry, configWith(...settings, 'descriptors.points.size=5'), unpooled);
  expect(await changed.open(frameOf(9)).get('labelling')).toEqual([9]);
});
