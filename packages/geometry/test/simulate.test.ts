import { createRandom } from '@depthcut/core';
import { renderRoom } from '@depthcut/testing';
import { describe, expect, test } from 'vitest';
import {
  addDepthNoise,
  addHoles,
  changeExposure,
  coarsenDepth,
  createAugment,
  reframe,
  resizeLabelledFrame,
  selectQuantile,
} from '../src/internal';
import { closeUp } from '../src/simulate/close-up';
import { degreesBetween, frameOf, present, sceneOf, WIDTH } from './scene';

const room = renderRoom({ width: 160, height: 120 });
const original = {
  frame: { ...room.frame, depth: room.exactDepth, camera: { ...room.frame.camera, up: room.up } },
  truth: room.truth,
};
const FLOOR = present(room.classes.find(({ name }) => name === 'floor')).id;
const holeShare = (depth?: Float32Array) => present(depth).filter((z) => z === 0).length / present(depth).length;

describe('reframe', () => {
  test('mirrors exactly', () => {
    const { frame, truth } = reframe(original, { mirror: true });
    const mirrored = (pixel: number) => pixel + 159 - 2 * (pixel % 160);
    expect(truth.labels).toEqual(room.truth.labels.map((_, pixel) => room.truth.labels[mirrored(pixel)]));
    expect(frame.color).toEqual(
      frame.color.map((_, at) => room.frame.color[3 * mirrored(Math.floor(at / 3)) + (at % 3)]),
    );
    expect(present(frame.depth).every((z, pixel) => Math.abs(z - room.exactDepth[mirrored(pixel)]) < 1e-4)).toBe(true);
  });

  test.each([{ roll: 15 }, { tilt: -15 }, { mirror: true, roll: -8, tilt: 10, crop: 0.9, position: [1, 1] as const }])(
    'keeps depth, labels and the camera in step under %j',
    (reframing) => {
      const { frame, truth } = reframe(original, reframing);
      const [up, camera] = [present(frame.camera.up), { ...frame.camera, up: undefined }];
      expect(degreesBetween(up, room.up)).toBeGreaterThan(8);
      expect(degreesBetween(sceneOf({ ...frame, camera }).room.axes[1], up)).toBeLessThan(1.5);

      const heights = present(frame.depth).map((z, pixel) => {
        const [x, y] = [pixel % frame.width, Math.floor(pixel / frame.width)];
        return z * ((up[0] * (x - camera.cx)) / camera.fx + (up[1] * (y - camera.cy)) / camera.fy + up[2]);
      });
      const errors = heights
        .filter((_, pixel) => truth.labels[pixel] === FLOOR)
        .map((height) => Math.abs(height + room.cameraHeight));
      expect(errors.length).toBeGreaterThan(200);
      expect(selectQuantile(errors, 0.99)).toBeLessThan(0.03);
    },
  );
});

test('holes take about their share, and shadow the background beside a near object', () => {
  expect(holeShare(addHoles(original.frame, createRandom(1), 0.2).depth)).toBeCloseTo(0.2, 1);
  const pillar = frameOf((_, x) => (x >= 50 && x < 70 ? 1 : 2));
  const row = present(addHoles(pillar, createRandom(1), 0).depth).subarray(0, WIDTH);
  expect(row.filter((z) => z === 0)).toHaveLength(Math.floor(259.4 * 0.075 * (1 / 1 - 1 / 2)));
  expect(row.filter((z) => z === 1)).toHaveLength(20);
});

test('noise grows with the square of the distance, and holes stay holes', () => {
  const errorAt = (metres: number) => {
    const { depth } = addDepthNoise(
      frameOf(() => metres),
      createRandom(1),
      4,
    );
    return present(depth).reduce((sum, z) => sum + Math.abs(z - metres), 0);
  };
  expect(errorAt(4) / errorAt(1)).toBeGreaterThan(12);
  expect(errorAt(4) / errorAt(1)).toBeLessThan(20);
  expect(
    holeShare(
      addDepthNoise(
        frameOf(() => 0),
        createRandom(1),
      ).depth,
    ),
  ).toBe(1);
});

test('coarse depth loses a thin pole', () => {
  const { depth } = coarsenDepth(
    frameOf((_, x) => (x === 60 ? 1 : 3)),
    { width: 30, height: 22 },
  );
  expect(present(depth).every((z) => Math.abs(z - 3) < 1e-4)).toBe(true);
});

test('exposure scales each channel, and no saturation is grey', () => {
  const frame = { ...frameOf(() => 1), width: 1, height: 1, color: Uint8Array.of(200, 100, 40) };
  expect([...changeExposure(frame, { gains: [2, 1, 0.5] }).color]).toEqual([255, 100, 20]);
  expect([...changeExposure(frame, { saturation: 0 }).color]).toEqual([110, 110, 110]);
});

test('a resized frame shows the same scene', () => {
  const { frame, truth } = resizeLabelledFrame(original, { width: 320, height: 240 });
  expect(truth.labels.filter((label) => label === FLOOR)).toHaveLength(
    4 * room.truth.labels.filter((label) => label === FLOOR).length,
  );
  expect(sceneOf(frame).room.min[1]).toBeCloseTo(-room.cameraHeight, 1);
});

test('copies are sound at any size, repeatable, and leave the original alone', () => {
  const augment = createAugment();
  for (const source of [original, renderRoom({ width: 1, height: 1 }), renderRoom({ width: 9, height: 2 })]) {
    const before = structuredClone(source);
    for (let copy = 1; copy <= 8; copy++) {
      const { frame, truth } = augment(source, copy, createRandom(copy));
      const pixels = frame.width * frame.height;
      expect([
        frame.color.length / 3,
        present(frame.depth).length,
        truth.labels.length,
        frame.camera.width * frame.camera.height,
      ]).toEqual(Array(4).fill(pixels));
      expect(present(frame.depth).every((z) => z >= 0 && z < 20)).toBe(true);
      expect(new Set(truth.objects)).toEqual(
        new Set(Array.from({ length: truth.objectCount }, (_, object) => object + 1)),
      );
      expect(augment(source, copy, createRandom(copy)).frame.depth).toEqual(frame.depth);
    }
    expect(source).toEqual(before);
  }
});

test.each([1, 2, 3])(
  'a close-up is nearer by its factor, and keeps the lens and the width of things (seed %i)',
  (seed) => {
    const flat = { ...original, frame: { ...original.frame, depth: room.exactDepth.map(() => 2) } };
    const { frame, truth } = closeUp(flat, 0.5, createRandom(seed));
    const span = ({ width, camera }, z) => (width * z) / camera.fx;
    expect(present(frame.depth).every((z) => Math.abs(z - 1) < 1e-4)).toBe(true);
    expect(span(frame, 1)).toBeCloseTo(span(flat.frame, 2) / 2, 1);
    expect([truth.width, truth.height]).toEqual([frame.width, frame.height]);
    expect(truth.objects.some((object) => object > 0)).toBe(true);
  },
);
