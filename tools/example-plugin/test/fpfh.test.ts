import { createRegistry } from '@depthcut/presets';
import { expect, test } from 'vitest';
import plugin from '../fpfh.js';

const stage = createRegistry([plugin]).stage('descriptor', 'fpfh');
const SIDE = 41;
const FOCAL = 200;
const MIDDLE = 5;

/** The three histograms at the centre of a surface, given as the distance along z and the normal on each ray. */
function histograms(surface) {
  const planes = () => [0, 1, 2].map(() => new Float32Array(SIDE * SIDE));
  const [points, fine] = [planes(), planes()];
  for (let pixel = 0; pixel < SIDE * SIDE; pixel++) {
    const ray = [...[pixel % SIDE, Math.floor(pixel / SIDE)].map((at) => (at - (SIDE - 1) / 2) / FOCAL), 1];
    const { z, normal } = surface(ray);
    ray.forEach((part, axis) => ([points[axis][pixel], fine[axis][pixel]] = [part * z, normal[axis]]));
  }
  const view = { width: SIDE, height: SIDE, camera: { fx: FOCAL } };
  const { vectors } = stage.create({ radius: 0.1, step: 1 })({ view, points, normals: { fine } });
  const first = ((SIDE * SIDE - 1) / 2) * vectors.columns;
  return [0, 11, 22].map((start) => [...vectors.values.subarray(first + start, first + start + 11)]);
}

const plane = (tilt) => (ray) => ({
  z: 2 / (1 + Math.tan(tilt) * ray[0]),
  normal: [-Math.sin(tilt), 0, -Math.cos(tilt)],
});

/** A ball of 0.15 m, 2 m away: its near side for a `side` of −1, the inside of its far side for 1. */
const ball = (side) => (ray) => {
  const [radius, square] = [0.15, ray[0] ** 2 + ray[1] ** 2 + 1];
  const z = (2 + side * Math.sqrt(Math.max(0, 4 - square * (4 - radius ** 2)))) / square;
  return { z, normal: [ray[0] * z, ray[1] * z, z - 2].map((part) => (-side * part) / radius) };
};

const meanBin = (histogram) => histogram.reduce((sum, share, bin) => sum + share * bin, 0);

test.each([0, 0.7])('a plane tilted by %d has only the middle bins', (tilt) => {
  for (const histogram of histograms(plane(tilt))) expect(histogram[MIDDLE]).toBeCloseTo(1, 5);
});

test('a bulge and a hollow fall on opposite sides, and neither twists', () => {
  const [bulge, hollow] = [histograms(ball(-1)), histograms(ball(1))];
  expect([bulge[0][MIDDLE], hollow[0][MIDDLE]]).toEqual([expect.closeTo(1, 5), expect.closeTo(1, 5)]);
  expect(meanBin(bulge[1])).toBeLessThan(MIDDLE - 0.5);
  expect(meanBin(hollow[1])).toBeGreaterThan(MIDDLE + 0.5);
  expect(meanBin(bulge[2])).toBeGreaterThan(MIDDLE);
  expect(meanBin(hollow[2])).toBeLessThan(MIDDLE);
});

test('a surface far behind a step is no neighbour', () => {
  const step = (ray) => ({ z: ray[0] > 0.01 ? 3 : 2, normal: [0, 0, -1] });
  for (const histogram of histograms(step)) expect(histogram[MIDDLE]).toBeCloseTo(1, 5);
});
