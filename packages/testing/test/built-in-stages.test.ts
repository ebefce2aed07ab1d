import { BUILT_IN_PLUGINS } from '@depthcut/presets/internal';
import { test } from 'vitest';
import { tinyHost } from '../../backbone/test/tiny';
import { contractTests } from '../src/contract';

/** Defaults that suit real frames, scaled to the tests' small ones. */
const options = {
  slic: { count: 60 },
  learned: { trees: 4 },
  objectness: { trees: 4, top: 12 },
  dinov2: { side: 56, blocks: [1, 2] },
  decoder: { backbone: { side: 56, blocks: [1, 2] }, width: 16, epochs: 2 },
  mlp: { hidden: 8, epochs: 2 },
};

for (const plugin of BUILT_IN_PLUGINS) {
  for (const { name, run } of contractTests(plugin, { options, host: tinyHost })) test(name, run);
}
