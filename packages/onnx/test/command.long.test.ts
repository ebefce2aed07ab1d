import { createHash } from 'node:crypto';
import { fileURLToPath } from 'node:url';
import { decodeModel } from '@depthcut/core';
import { expect, test } from 'vitest';
import { Workspace } from '../../../apps/cli/test/workspace';
import { GRAPHS, PATCH } from './graphs';

const space = new Workspace({ cache: true });

test('the command trains and scores with a backbone on worker threads', async () => {
  await space.addRooms('rooms', [1, 2, 3]);
  space.write('net.onnx', GRAPHS.transformer);
  const config = {
    plugins: [fileURLToPath(new URL('../dist/index.js', import.meta.url))],
    scene: { focalLength: 130 },
    descriptors: ['geocentric', { use: 'onnx', file: 'net.onnx', patch: PATCH, side: 160, pooler: 'average' }],
    regressor: { hidden: 32, epochs: 80 },
  };
  space.write('net.json', JSON.stringify(config));
  await space.succeed('train rooms --config net.json --out net.model --workers 2');
  const scores = await space.json('evaluate rooms --config net.json --model net.model --workers 2');
  expect(scores.pixelAccuracy).toBeGreaterThan(0.6);

  // The cache must notice that the file has changed under its name.
  space.write('net.onnx', GRAPHS.convolutional);
  await space.succeed('train rooms --config net.json --out next.model --workers 1');
  const { assets } = await decodeModel(space.read('next.model'), 'next.model');
  expect(assets['descriptors.onnx'].graph.sha256).toBe(createHash('sha256').update(GRAPHS.convolutional).digest('hex'));
});
