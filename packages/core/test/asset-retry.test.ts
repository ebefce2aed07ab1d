import { expect, test } from 'vitest';
import { Host, Pipeline, Registry, resolveConfig } from '../src/internal';

const size = { width: 1, height: 1 };
const frame = { ...size, color: new Uint8Array(3), camera: { ...size, fx: 1, fy: 1, cx: 0, cy: 0 } };

const plugin = ({ z, defineStage }) => ({
  name: 'reader',
  apiVersion: 1,
  stages: [
    defineStage({
      kind: 'derivation',
      id: 'firstByte',
      version: 1,
      description: "Its asset's first byte.",
      needs: [],
      gives: 'firstByte',
      options: z.object({}),
      assets: () => ({ table: { address: 'table.bin' } }),
      create:
        (_, { assets }) =>
        () =>
          assets.table[0],
    }),
  ],
});

test.each(['pin', 'open'])('the next frame tries again after an asset failed to %s', async (step) => {
  const store = { pin: async () => 'hash', open: async () => Uint8Array.of(7) };
  const flaky = { ...store, [step]: () => Promise.reject(new Error('the line is down')) };
  const registry = new Registry([plugin], { host: new Host({ assets: () => flaky }) });
  const pipeline = new Pipeline(registry, resolveConfig(registry, [{ source: 'test', values: {} }]));
  // With a cache, the asset's hash is also part of the product's key.
  const firstByte = () => pipeline.open(frame, { cache: new Map() }).get('firstByte');

  await expect(firstByte()).rejects.toThrow('the line is down');
  Object.assign(flaky, store);
  expect(await firstByte()).toBe(7);
});
