import type { EdgeWeight, Frame } from '@depthcut/core/internal';
import { centredCamera, createDepth, createView, estimateNormals } from '@depthcut/geometry/internal';
import { describe, expect, test } from 'vitest';
import * as superpixels from '../src';
import { blank } from './reference';

const { adaptiveGaussianWeight, euclideanWeight, reverseGaussianWeight, segmentGraph } = superpixels;
const SIZE = { width: 48, height: 32 };

function greyFrame(depthAt: (x: number, y: number) => number): Frame & { depth: Float32Array } {
  const depth = new Float32Array(48 * 32).map((_, pixel) => depthAt(pixel % 48, Math.floor(pixel / 48)));
  return { ...blank(SIZE), camera: centredCamera(SIZE, 259.4), depth };
}

function geometric(frame: Frame): EdgeWeight {
  const view = createView(frame);
  const normals = frame.depth && estimateNormals(createDepth(frame.depth, frame, view).z, view.camera);
  return superpixels.geometricWeight({ frame, view, normals });
}

/** The weight from (23, 16) to its right, at a colour distance of 10. */
function middleWeight(weight: EdgeWeight): number {
  const weights = Float32Array.of(10);
  weight.weigh(16 * 48 + 23, 1, weights);
  return weights[0];
}

const step = (metres: number, from = 1) => greyFrame((x) => (x < 24 ? from : from + metres));
const WITH_DEPTH = Object.entries({ euclideanWeight, reverseGaussianWeight, adaptiveGaussianWeight, geometric });

describe('the published weights follow their formulas', () => {
  test('euclidean', () => {
    expect(middleWeight(euclideanWeight(step(0.03), { depthScale: 1, depthBlur: 0 }))).toBeCloseTo(
      Math.hypot(10, 30),
      2,
    );
  });

  test.each([0, 0.01, 0.03, 2])('reverse Gaussian across %d m', (metres) => {
    const bell = Math.exp(-0.5 * ((1000 * metres) / 20) ** 2);
    const weigh = (printed: boolean) =>
      middleWeight(reverseGaussianWeight(step(metres), { sigma: 20, tau: 1.5, printed, depthBlur: 0 }));
    expect(weigh(false)).toBeCloseTo(10 * (1.5 - bell), 2);
    expect(weigh(true)).toBeCloseTo(10 * (1.5 - bell / Math.sqrt(2 * Math.PI * 400)), 2);
  });
});

describe.each(WITH_DEPTH)('%s', (_, create) => {
  const flat = middleWeight(create(step(0)));

  test('rises across a step', () => expect(middleWeight(create(step(0.3)))).toBeGreaterThan(1.5 * flat));

  test('takes a hole, or a frame with no depth, for missing data and not for a step', () => {
    const holed = greyFrame((x, y) => (x >= 24 && x < 36 && y > 8 && y < 24 ? 0 : 1));
    expect(middleWeight(create(holed))).toBeCloseTo(flat, 1);
    expect(middleWeight(create({ ...holed, depth: undefined }))).toBeCloseTo(flat, 1);
    expect(segmentGraph(holed, create(holed)).count).toBe(1);
  });
});

test('only the reverse Gaussian is blind to a step between equal colours', () => {
  const frame = step(1);
  const parts = WITH_DEPTH.filter(([, create]) => {
    const { labels } = segmentGraph(frame, create(frame));
    return labels[0] !== labels[47];
  });
  expect(parts.map(([name]) => name)).toEqual(['euclideanWeight', 'adaptiveGaussianWeight', 'geometric']);
});

test('the adaptive Gaussian makes less of a step that is far away, or among noise', () => {
  const near = middleWeight(adaptiveGaussianWeight(step(0.03)));
  const noisy = greyFrame((x, y) => (x < 24 ? 1 : 1.03) + (y % 2) * 0.02);
  expect(middleWeight(adaptiveGaussianWeight(step(0.03, 4)))).toBeLessThan(0.7 * near);
  expect(middleWeight(adaptiveGaussianWeight(noisy))).toBeLessThan(0.7 * near);
});

describe('geometric', () => {
  const fold = (slope: number) => greyFrame((x) => 1 + (slope * Math.abs(x - 23.5)) / 259.4);

  test('ranks a concave crease above a convex one, and that above a slanted plane', () => {
    const slanted = greyFrame((x) => 1 / (1 + (x - 23.5) / 259.4));
    const [concave, convex, plane] = [fold(-1), fold(1), slanted].map((frame) => middleWeight(geometric(frame)));
    expect(concave).toBeGreaterThan(convex);
    expect(convex).toBeGreaterThan(plane + 1);
    expect(plane).toBeCloseTo(middleWeight(geometric(step(0))), 1);
  });

  test('is the same whichever way is up', () => {
    const frame = fold(1);
    const sideways = { ...frame, camera: { ...frame.camera, up: [1, 0, 0] as const } };
    expect(middleWeight(geometric(sideways))).toBeCloseTo(middleWeight(geometric(frame)), 1);
  });
});
