import { createRegionSet, selectRegions } from '@depthcut/core/internal';
import { expect, test } from 'vitest';
import { contractTests } from '../src/contract';
import { at, holding, spoiledPlugin } from './spoiled';

const withOption = (schema) => (host) =>
  spoiledPlugin('grid', undefined, ({ options }) => ({ options: options.extend({ extra: schema(host.z) }) }))();

const withLearning = (change) =>
  spoiledPlugin('pca', undefined, ({ learning }) => ({ learning: { ...learning, ...change(learning) } }));

const reused = new Float32Array(1 << 16);
function intoReused(values) {
  reused.set(values);
  return reused.subarray(0, values.length);
}

test.each([
  ['describes its options', withOption((z) => z.int().default(1)), /"extra" needs a \.describe/],
  ['describes its options', withOption((z) => z.int().describe('More.')), /"extra" needs a default/],
  [
    'describes its options',
    withOption((z) => z.int().transform(String).prefault(1).describe('More.')),
    /must read back from JSON/,
  ],
  [
    'leaves its inputs',
    spoiledPlugin('grid', (result, { view }) => view.lab[0].fill(0) && result),
    /changed inputs\.view\.lab\.0\[0\]/,
  ],
  ['gives the same result', spoiledPlugin('box', at('values', intoReused)), /next frame overwrote result\.values/],
  [
    'gives the same result',
    spoiledPlugin(
      'box',
      at('values', (values) => values.map(Math.random)),
    ),
    /same frame gave another result\.values/,
  ],
  [
    'all holes',
    spoiledPlugin(
      'box',
      (result, { measuredDepth }) => at('values', holding(1 / Math.max(...measuredDepth)))(result),
      ({ needs }) => ({ needs: [...needs, 'measuredDepth'] }),
    ),
    /is Infinity/,
  ],
  ['no regions', spoiledPlugin('box', at('values', holding(0))), /Invalid typed array index/],
  [
    'a room',
    spoiledPlugin(
      'grid',
      at('count', (count) => count + 1),
    ),
    /no gaps: 108 of 109/,
  ],
  ['a room', spoiledPlugin('objectness', at('scores', holding(0))), /best first/],
  [
    'a room',
    spoiledPlugin(
      'objectness',
      at('regions', (regions) => selectRegions(regions, new Int32Array(regions.count))),
    ),
    /ranked twice/,
  ],
  [
    'a room',
    spoiledPlugin(
      'svr',
      at('regions', ({ count, superpixelCount }) => createRegionSet(count, superpixelCount)),
    ),
    /of the "regions" product/,
  ],
  [
    'a room',
    spoiledPlugin(
      'vote',
      at('objects', (objects) => [...objects, { id: objects.length + 1, area: 5 }]),
    ),
    /area of 5/,
  ],
  [
    'learns the same',
    withLearning(({ fit }) => ({ fit: (...args) => ({ ...fit(...args), noise: Float32Array.of(Math.random()) }) })),
    /another learned\.weights\.noise/,
  ],
  [
    'learns the same',
    withLearning(({ fit }) => ({
      fit: (samples, context) => samples.get(0).values.reverse() && fit(samples, context),
    })),
    /"fit" changed samples\.0\.values/,
  ],
])('the test "%s" finds a fault (%#)', async (claim, plugin, reason) => {
  const { run } = contractTests(plugin).find(({ name }) => name.includes(claim));
  await expect(run()).rejects.toThrow(reason);
});
