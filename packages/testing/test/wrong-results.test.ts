// These are a pipeline's own checks. The contract tests only serve to put a stage of each kind to work.
import { createMatrix, createRegionSet, StageError } from '@depthcut/core/internal';
import { expect, test } from 'vitest';
import { contractTests } from '../src/contract';
import { at, holding, shortened, spoiledPlugin } from './spoiled';

async function expectRefusal(plugin, reason) {
  const { run } = contractTests(plugin).find(({ name }) => name.endsWith('copes with a room'));
  const error = await run().catch((thrown) => thrown);
  expect(error).toBeInstanceOf(StageError);
  expect(error.message).toMatch(/^Plugin "spoiler": the [a-z ]+ "spoiled" \(/);
  expect(error.message).toMatch(reason);
}

const to = (value) => () => value;
let columns = 0;

test.each([
  ['resample', at('lab', (planes) => planes.map(holding(NaN))), /result\.lab\[0\]\[0\] is NaN/],
  ['grid', at('width', to(5)), /result is 5×72, and must have the view's size, 96×72, or the frame's size, 64×48/],
  ['grid', at('labels', holding(-1)), /labels\[0\] is -1; the values must lie between 0 and 107/],
  ['grid', at('labels', (labels) => [...labels]), /labels is of type Array, and must be of type Int32Array/],
  ['rgb', to({ weigh: (_, __, weights) => weights.fill(NaN) }), /weights\[0\] is NaN/],
  ['gb', at('strength', shortened), /strength\.length is \d+, and must be \d+: one for each superpixel edge/],
  ['gb', at('strength', holding(2)), /strength\[0\] is 2; the values must lie between 0 and 1/],
  ['hierarchy', to(createRegionSet(1, 3)), /superpixelCount is 3/],
  ['hierarchy', at('bits', (bits) => bits.with(3, 1)), /region 0 of result holds a superpixel above/],
  ['objectness', at('scores', holding(NaN)), /scores\[0\] is NaN/],
  ['channels', at('vectors.values', holding(NaN)), /vectors\.values\[0\] is NaN; the values must be finite/],
  ['channels', at('vectors.values', shortened), /vectors\.values\.length is/],
  ['channels', at('pixels', holding(96 * 72)), /pixels\[0\] is 6912/],
  ['channels', at('evidence', to({ width: 1, height: 1, scores: createMatrix(1, 2) })), /one for each class/],
  ['channels', to(undefined), /result is undefined, and must be an object/],
  ['masked-spin', at('describe', to(to(createMatrix(1, 2)))), /describe\(0\)\.columns is 2/],
  ['masked-spin', at('describe', to(to(null))), /describe\(0\) is null/],
  ['box', to(createMatrix(1, 2)), /result\.rows is 1, and must be \d+: one for each region/],
  ['box', ({ rows }) => createMatrix(rows, ++columns), /has 2 columns, and had 1 on another frame/],
  ['average', at('values', holding(Infinity)), /values\[0\] is Infinity/],
  ['pca', (result) => result.vectors ?? result, /result\.vectors is undefined/],
  ['svr', at('scores', ({ rows }) => createMatrix(rows, 2)), /columns is 2, and must be 11: one for each class/],
  ['svr', at('quality', holding(NaN)), /quality\[0\] is NaN/],
  ['vote', at('labels', holding(999)), /labels\[0\] is 999, which is no class's id/],
  ['vote', at('confidence', shortened), /one for each pixel/],
  ['simulate', to(at('frame.depth', holding(NaN))), /copy\.frame\.depth\[0\] is NaN/],
  ['normals', at('fine', (planes) => planes.map(holding(NaN))), /result\.fine\.0\[0\] is NaN/],
])('a spoiled %s stops the run, and its plugin is named (%#)', (id, spoil, reason) =>
  expectRefusal(spoiledPlugin(id, spoil), reason),
);

test.each([
  [{ collect: to({ values: [1, 2] }) }, /sample\.values is of type Array, and must be one of Float32Array/],
  [{ fit: to({ axes: Float32Array.of(NaN) }) }, /weights\.axes\[0\] is NaN/],
  [{ fit: to(undefined) }, /weights is undefined/],
])('so do wrong samples and weights (%#)', (change, reason) =>
  expectRefusal(
    spoiledPlugin('pca', undefined, ({ learning }) => ({ learning: { ...learning, ...change } })),
    reason,
  ),
);

test('a result that must fit a product made from it is refused, not waited for', () => {
  const declare = to({ needs: [], gives: 'early', create: to(to(createMatrix(0, 0))) });
  const ranker = spoiledPlugin('objectness', undefined, ({ needs }) => ({ needs: [...needs, 'early'] }));
  const both = () => ({
    ...ranker(),
    stages: [...ranker().stages, ...spoiledPlugin('box', undefined, declare)().stages],
  });
  return expectRefusal(both, /must fit "regions", which is made from it/);
});
