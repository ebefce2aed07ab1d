import { createRandom } from '@depthcut/core';
import { withArena } from '@depthcut/kernels';
import { renderRoom } from '@depthcut/testing';
import { describe, expect, test } from 'vitest';
import { CHANNEL_NAMES, computeChannels } from '../src';
import { orientationBins } from '../src/channels/texture';
import { Layer } from '../src/layer';
import { largestDifference, mean, paintFrame, rowOf, sceneOf, withRegions } from './scene';

function channel({ vectors }, name) {
  return Array.from({ length: vectors.rows }, (_, row) => rowOf(vectors, row)[CHANNEL_NAMES.indexOf(name)]);
}

describe.each([
  [1, 1],
  [2, 5],
  [13, 6],
])('a layer of %i×%i', (width, height) => {
  const random = createRandom('layer', width);
  const values = Float32Array.from({ length: width * height }, () => random.normal());
  const at = (x, y) => values[Math.min(Math.max(y, 0), height - 1) * width + Math.min(Math.max(x, 0), width - 1)];
  const block = (value) => (x, y) =>
    mean(
      [0, 1, 2, 3].map((corner) =>
        value(Math.min(2 * x + (corner & 1), width - 1), Math.min(2 * y + (corner >> 1), height - 1)),
      ),
    );
  const share = (bin) => (x, y) => {
    const [across, down] = [at(x + 1, y) - at(x - 1, y), at(x, y + 1) - at(x, y - 1)];
    const turn = Math.acos(Math.cos(2 * Math.atan2(down, across) - (bin * Math.PI) / 3));
    return (2 * Math.hypot(across, down) * Math.sin(Math.max(0, Math.PI / 3 - turn))) / Math.sin(Math.PI / 3);
  };

  test.each([
    ['decimate', (layer) => layer.decimate(), (x, y) => at(2 * x, 2 * y)],
    ['halve', (layer) => layer.halve(), block(at)],
    ['below', (layer) => layer.below(-2), (x, y) => at(x, y - 2)],
    [
      'columnMaxima',
      (layer) => layer.columnMaxima(),
      (x) => Math.max(...values.filter((_, pixel) => pixel % width === x)),
    ],
    ['differences', (layer) => layer.differences()[0], (x, y) => at(x + 1, y) - at(x - 1, y)],
    ['tanh', (layer) => layer.tanh(3), (x, y) => Math.tanh(3 * at(x, y))],
    ['mean', (layer) => layer.affine(0, layer.mean()), () => mean(values)],
    ...[0, 1, 2, 3, 4, 5].map((bin) => [
      `orientation bin ${bin}`,
      (layer) => orientationBins(layer)[bin],
      block(share(bin)),
    ]),
  ])('%s agrees with its definition', (_, compute, expected) => {
    withArena((arena) => {
      const result = compute(Layer.of(arena, values, { width, height }));
      const found = [...arena.take(Float32Array, result.address, result.count)];
      const wanted = found.map((_, pixel) => expected(pixel % result.width, Math.floor(pixel / result.width)));
      expect(largestDifference(found, wanted)).toBeLessThan(1e-4);
    });
  });
});

const room = sceneOf(renderRoom({ seed: 2, width: 81, height: 61 }).frame);

test('there are 53 channels at every second pixel, and height is the height there', () => {
  const channels = computeChannels(room);
  expect([channels.vectors.rows, channels.vectors.columns]).toEqual([41 * 31, 53]);
  const found = channel(channels, 'height');
  const heights = [...channels.pixels].map((pixel) => room.roomPoints[1][pixel]);
  const slope = (found.at(-1) - found[0]) / (heights.at(-1) - heights[0]);
  expect(slope).toBeGreaterThan(1);
  expect(
    largestDifference(
      found,
      heights.map((height) => found[0] + slope * (height - heights[0])),
    ),
  ).toBeLessThan(1e-3);
});

test('a slanted wall has no relief, and a box on it has', () => {
  const depth = (x, y) => 1 / (0.4 + x / 1000) - (Math.abs(x - 80) < 4 && Math.abs(y - 30) < 4 ? 0.1 : 0);
  const relief = channel(computeChannels(sceneOf(paintFrame(120, 60, () => 128, depth))), 'fine relief');
  expect(Math.abs(relief[15 * 60 + 15])).toBeLessThan(0.1);
  expect(relief[15 * 60 + 40]).toBeGreaterThan(1);
});

test('a superpixel with no sample takes the nearest one', () => {
  const { channels, channelMeans } = withRegions(room, 1);
  expect(rowOf(channelMeans, 3 * 81 + 5)).toEqual(rowOf(channels.vectors, 41 + 2));
});
