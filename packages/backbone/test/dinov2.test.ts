import { createRandom, decodeTensors, encodeTensors, Host } from '@depthcut/core/internal';
import { turnCamera, turnImage } from '@depthcut/geometry/internal';
import { loadPipeline } from '@depthcut/presets';
import { expect, test, vi } from 'vitest';
import { keepingTop } from '../../engine/src';
import { patchGrid } from '../src/dinov2/patch-grid';
import { inverseHadamard, quantiseWeights } from '../src/graph/quantise';
import { besideReference, describeFrames, largestDifference, meanCosine } from './features';
import { patternFrame } from './reference/cases';
import { hostWith, randomDinov2, tinyHost } from './tiny';

const frame = patternFrame(84, 56);
const OPTIONS = { side: 84, blocks: [2] };

test('in 32 bits it gives the features of transformers', async () => {
  const { ours, theirs } = await besideReference('tiny', 32, tinyHost);
  expect(ours.length).toBe(theirs.length);
  expect(largestDifference(ours, theirs)).toBeLessThan(1e-4);
});

test('in 8 bits it is close to them', async () => {
  const { ours, theirs } = await besideReference('tiny', 8, tinyHost);
  expect(meanCosine(ours, theirs, 128)).toBeGreaterThan(0.999);
});

test('a huge activation in one token costs the others no precision', async () => {
  const { tensors } = decodeTensors(randomDinov2());
  // The class token alone is large in channel 0. One neuron answers to that, and nothing reads it.
  tensors['embeddings.cls_token'][0] = 1000;
  tensors['encoder.layer.0.mlp.fc1.weight'].fill(0, 0, 128)[0] = 100;
  tensors['encoder.layer.0.mlp.fc1.bias'][0] = -400;
  for (let output = 0; output < 128; output++) tensors['encoder.layer.0.mlp.fc2.weight'][512 * output] = 0;
  const host = hostWith(() => encodeTensors({ metadata: {}, tensors }));
  const [[exact], [quick]] = await Promise.all(
    [32, 8].map((precision) => describeFrames([frame], { ...OPTIONS, precision }, host)),
  );
  expect(meanCosine(exact.vectors.values, quick.vectors.values, 128)).toBeGreaterThan(0.998);
});

test.each([1, 32])('weights in runs of %i keep their products, and cannot saturate 16 bits', (run) => {
  const [rows, columns, random] = [64, 96, createRandom(run)];
  const values = new Float32Array(rows * columns).map(() => random.normal());
  const { bytes, steps } = quantiseWeights({ rows, columns, values }, run);
  const mixer = inverseHadamard(run);
  for (let output = 0; output < rows; output++) {
    const byte = (input) => bytes[input * rows + output];
    for (let input = 0; input < columns; input++) {
      expect(255 * Math.abs(byte(input) + byte(input ^ 1))).toBeLessThan(2 ** 15);
      const mixed = mixer.subarray((input % run) * run, ((input % run) + 1) * run);
      const weight = mixed.reduce((sum, share, at) => sum + share * byte(input - (input % run) + at), 0);
      expect(weight * steps[output]).toBeCloseTo(values[output * columns + input], 1);
    }
  }
});

test('each patch lies on the view, and earlier frames of other shapes change nothing', async () => {
  const [first, tall, again] = await describeFrames([frame, patternFrame(56, 84), frame], OPTIONS, tinyHost);
  expect([first.grid, tall.grid]).toEqual([
    { width: 6, height: 4 },
    { width: 4, height: 6 },
  ]);
  // The view is 168×112.
  expect([first.pixels[0], first.pixels[23]]).toEqual([14 * 168 + 14, 98 * 168 + 154]);
  expect(again).toEqual(first);
});

test('a frame on its side is set upright', async () => {
  const camera = turnCamera({ ...frame.camera, up: [0, -1, 0] }, 1);
  const turned = { width: 56, height: 84, color: turnImage(frame.color, frame, 1), camera };
  const [upright, sideways] = await describeFrames([frame, turned], OPTIONS, tinyHost);
  expect(sideways).toEqual(upright);
});

test('a white border is not seen', async () => {
  const plain = patternFrame(168, 126);
  const inBorder = (pixel) => Math.min(pixel % 168, 167 - (pixel % 168), pixel / 168, 126 - (pixel + 1) / 168) < 1;
  const bordered = (white) => ({
    ...plain,
    color: plain.color.map((value, at) => (inBorder(Math.floor(at / 3)) ? white : value)),
  });
  const [first, second] = await describeFrames([bordered(255), bordered(230)], OPTIONS, tinyHost);
  expect(second).toEqual(first);
});

test.each([
  [320, 240, 32, 24],
  [240, 320, 24, 32],
  [1920, 1080, 32, 18],
  [1, 1, 32, 32],
  [1242, 375, 53, 16],
  [4000, 250, 128, 8],
  [100_000, 1, 1024, 1],
])('a view of %i×%i gets %i×%i patches', (width, height, across, down) => {
  expect(patchGrid({ width, height }, 448)).toEqual({ width: across, height: down });
});

test("a ranker that names the product gets the config's own, from one run of the network", async () => {
  const seen = [];
  const plugin = ({ z, defineStage }) => ({
    name: 'reader',
    apiVersion: 1,
    stages: [
      defineStage({
        kind: 'ranker',
        id: 'reader',
        version: 1,
        description: 'For a test.',
        needs: ['dinov2', 'pool'],
        options: z.object({}),
        create: () => (inputs) => {
          seen.push(inputs.dinov2);
          return { regions: inputs.pool, scores: new Float32Array(inputs.pool.count) };
        },
      }),
    ],
  });
  const descriptors = [{ use: 'dinov2', ...OPTIONS }];
  const config = { boundaries: 'gb', proposals: ['hierarchy'], ranker: 'reader', descriptors };
  const pipeline = await loadPipeline({ model: null, config, plugins: [plugin], host: tinyHost });
  const run = pipeline.open({ ...frame, depth: new Float32Array(84 * 56).fill(2) });
  expect((await run.get('features')).columns).toBe(128);
  expect(seen[0]).toBe(await run.result(pipeline.graph.nodes.get('descriptors.dinov2')));
  await pipeline.dispose();
});

test('a host with no runtime says so, and fetches nothing', async () => {
  const open = vi.fn();
  await expect(describeFrames([frame], OPTIONS, new Host({ assets: () => ({ open }) }))).rejects.toThrow('"inference"');
  expect(open).not.toHaveBeenCalled();
});

test('pipelines that differ only in later stages hold one network', async () => {
  const open = vi.fn(async () => randomDinov2({ depth: 2 }));
  const host = hostWith(open);
  const first = await loadPipeline({ model: null, config: { descriptors: [{ use: 'dinov2', ...OPTIONS }] }, host });
  for (const pipeline of [keepingTop(first, 1000), first]) await pipeline.open(frame).get('dinov2');
  expect(open).toHaveBeenCalledOnce();
  await first.dispose();
});
