import { createRandom } from '@depthcut/core';
import { buildSuperpixels, grid } from '@depthcut/superpixels';
import { describe, expect, it } from 'vitest';
import { findContours, gbBoundaries, gbOptions } from '../src';

/** The kernel as it is defined, summed over the whole window. */
function slowContour(layers, { width, height }, radius, x, y) {
  const mirror = (index, length) =>
    index < 0 ? mirror(-1 - index, length) : index < length ? index : mirror(2 * length - 1 - index, length);
  let [xx, xy, yy] = [0, 0, 0];
  for (const layer of layers) {
    let [across, down, total] = [0, 0, 0];
    for (let j = -Math.ceil(radius); j <= radius; j++) {
      for (let i = -Math.ceil(radius); i <= radius; i++) {
        const distance = Math.hypot(i, j);
        if (distance === 0 || distance > radius) continue;
        const weight = Math.exp((-4 * distance ** 2) / radius ** 2) / distance;
        const value = layer[mirror(y + j, height) * width + mirror(x + i, width)];
        across += i * weight * value;
        down += j * weight * value;
        total += (Math.abs(i) * weight) / 2;
      }
    }
    xx += (across / total) ** 2;
    xy += (across * down) / total ** 2;
    yy += (down / total) ** 2;
  }
  return { strength: Math.sqrt((xx + yy) / 2 + Math.hypot((xx - yy) / 2, xy)), angle: Math.atan2(2 * xy, xx - yy) / 2 };
}

describe('Gb contours', () => {
  it.for([
    [13, 9, 3.2],
    [8, 8, 1],
    [2, 3, 5.5],
  ])('agree with the definition on %i×%i pixels at radius %f', ([width, height, radius]) => {
    const random = createRandom(width);
    const layers = [0, 1].map(() => new Float32Array(width * height).map(() => random.normal()));
    const { strength, normalX, normalY } = findContours(layers, { width, height }, radius);
    strength.forEach((found, pixel) => {
      const expected = slowContour(layers, { width, height }, radius, pixel % width, Math.floor(pixel / width));
      expect(found).toBeCloseTo(expected.strength, 4);
      expect(
        Math.abs(normalX[pixel] * Math.cos(expected.angle) + normalY[pixel] * Math.sin(expected.angle)),
      ).toBeCloseTo(1, 3);
    });
  });
});

describe('Gb boundaries', () => {
  const size = { width: 40, height: 8 };
  const pixels = buildSuperpixels(grid(size, 1));
  const stepAt = (column, before, after) =>
    new Float32Array(320).map((_, pixel) => (pixel % 40 < column ? before : after));
  const lab = [stepAt(10, 50, 65), stepAt(0, 0, 0), stepAt(0, 0, 0)];
  const depth = stepAt(30, 2, 2 * Math.exp(0.15));
  const find = (options, z) => gbBoundaries(pixels, lab, z, gbOptions.parse({ radius: 0.05, ...options }));
  const peaks = ({ pixels: map }) => [...map.values.subarray(120, 160).entries()].filter(([, value]) => value > 0);

  it('draw one thin line for a step in colour and one for a step in depth, as strong as the options say', () => {
    expect(peaks(find({}, depth))).toEqual([
      [9, expect.closeTo(0.5)],
      [29, expect.closeTo(0.75)],
    ]);
  });

  it('leave depth out when asked to, or when there is none', () => {
    expect(peaks(find({ useDepth: false }, depth))).toEqual([[9, expect.closeTo(0.5)]]);
    expect(peaks(find({}))).toEqual([[9, expect.closeTo(0.5)]]);
  });

  it('give a pair of pixels the greater of their values', () => {
    const { strength, pixels: map } = find({ thin: true }, depth);
    const { first, second } = pixels.edges;
    expect(strength).toEqual(strength.map((_, edge) => Math.max(map.values[first[edge]], map.values[second[edge]])));
  });

  it('work on one pixel', () => {
    const one = Float32Array.of(1);
    const found = gbBoundaries(
      buildSuperpixels(grid({ width: 1, height: 1 }, 1)),
      [one, one, one],
      one,
      gbOptions.parse({}),
    );
    expect(found).toEqual({
      strength: new Float32Array(0),
      pixels: { width: 1, height: 1, values: Float32Array.of(0) },
    });
  });
});
