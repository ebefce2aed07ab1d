import { createRandom } from '@depthcut/core';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { blur } from '../src';

test('blur equals a direct two-dimensional sum with repeated edges', () => {
  const size = fc.integer({ min: 1, max: 21 });
  const property = fc.property(size, size, fc.constantFrom(0.6, 1.5, 4), (width, height, sigma) => {
    const random = createRandom(width, height);
    const plane = Float32Array.from({ length: width * height }, random.next);
    const radius = Math.ceil(2.5 * sigma);
    const within = (value, limit) => Math.min(Math.max(value, 0), limit - 1);
    blur(plane, { width, height }, sigma).forEach((value, pixel) => {
      let [sum, total] = [0, 0];
      for (let dy = -radius; dy <= radius; dy++) {
        for (let dx = -radius; dx <= radius; dx++) {
          const weight = Math.exp(-(dx * dx + dy * dy) / (2 * sigma * sigma));
          sum +=
            weight *
            plane[within(Math.floor(pixel / width) + dy, height) * width + within((pixel % width) + dx, width)];
          total += weight;
        }
      }
      expect(value).toBeCloseTo(sum / total, 4);
    });
  });
  fc.assert(property, { seed: 1, numRuns: 30 });
});
