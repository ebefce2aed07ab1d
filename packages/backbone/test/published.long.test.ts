// The publisher's small weights, which are fetched into the user's folder of assets if they are not there.
import { readFileSync } from 'node:fs';
import { defaultHost } from '@depthcut/presets';
import { renderRoom } from '@depthcut/testing';
import { beforeAll, expect, test } from 'vitest';
import { Workspace } from '../../../apps/cli/test/workspace';
import { DINOV2_WEIGHTS } from '../src/internal';
import { besideReference, describeFrames, largestDifference, meanCosine } from './features';

const WIDTH = 384;
const space = new Workspace();

beforeAll(async () => {
  const path = await (await defaultHost.get('assets')).fetch(DINOV2_WEIGHTS.small);
  space.write(`assets/${DINOV2_WEIGHTS.small.sha256}`, readFileSync(path));
  space.env.DEPTHCUT_ASSETS = space.path('assets');
}, 600_000);

test('in 32 bits it gives the features of transformers, and in 8 nearly so', async () => {
  const exact = await besideReference('small', 32);
  expect(exact.ours.length).toBe(exact.theirs.length);
  expect(largestDifference(exact.ours, exact.theirs)).toBeLessThan(2e-3);
  const { ours, theirs } = await besideReference('small', 8);
  expect(meanCosine(ours, theirs, WIDTH)).toBeGreaterThan(0.99);
});

test("8 bits keep the last block's features of rooms, also in the dark", async () => {
  const [first, second] = [1, 2].map((seed) => renderRoom({ seed }).frame);
  const frames = [first, { ...second, color: second.color.map((value) => value / 8) }];
  const exact = await describeFrames(frames, { blocks: [12], precision: 32 });
  for (const [index, { vectors }] of (await describeFrames(frames, { blocks: [12] })).entries())
    expect(meanCosine(vectors.values, exact[index].vectors.values, WIDTH)).toBeGreaterThan(0.99);
});

test('the command trains the same model on one thread and on two, and it labels other rooms', async () => {
  await space.addRooms('rooms', [1, 2, 3]);
  await space.addRooms('others', [4, 5]);
  const config = { descriptors: [{ use: 'dinov2', side: 224 }], regressor: { hidden: 32, epochs: 80 } };
  space.write('dinov2.json', JSON.stringify(config));
  for (const workers of [1, 2])
    await space.succeed(`train rooms --config dinov2.json --out ${workers}.model --workers ${workers}`);
  expect(space.read('1.model').equals(space.read('2.model'))).toBe(true);
  expect((await space.json('evaluate others --model 1.model --workers 2')).pixelAccuracy).toBeGreaterThan(0.7);
  expect((await space.succeed('fetch 1.model')).stdout).toContain(DINOV2_WEIGHTS.small.address);
});
