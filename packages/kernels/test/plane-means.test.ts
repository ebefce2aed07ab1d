import { createRandom } from '@depthcut/core';
import { expect, it } from 'vitest';
import { superpixelMeans } from '../src';

it.for([1, 4, 6])('averages %i planes over each superpixel', (planeCount) => {
  const random = createRandom(planeCount);
  const labels = new Int32Array(101).map((_, pixel) => (pixel < 7 ? pixel : random.below(7)));
  const within = (values, superpixel) => values.filter((_, pixel) => labels[pixel] === superpixel);
  const sizes = new Int32Array(7).map((_, superpixel) => within(labels, superpixel).length);
  const planes = Array.from({ length: planeCount }, () => new Float32Array(101).map(() => random.normal()));

  const expected = planes.map((plane) =>
    Array.from(sizes, (size, superpixel) =>
      expect.closeTo(within(plane, superpixel).reduce((a, b) => a + b) / size, 5),
    ),
  );
  expect(superpixelMeans(planes, { count: 7, labels, sizes }).map((means) => [...means])).toEqual(expected);
});
