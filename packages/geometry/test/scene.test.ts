import { createRandom, type Vector3 } from '@depthcut/core/internal';
import { renderRoom } from '@depthcut/testing';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { assumedCamera, encodeHha, selectQuantile, triple, uprightBox } from '../src/internal';
import { combine, cross, dot, normalize, uprightAxes } from '../src/vector';
import { degreesBetween, frameOf, HEIGHT, planeDepth, present, sceneOf, upWhenLookingDown, WIDTH } from './scene';

const SLANTED = normalize([0.5, -0.4, -1]);
const MIDDLE = 45 * WIDTH + 60;

describe('hole filling', () => {
  test('continues a slanted plane, and leaves measured pixels alone', () => {
    const whole = frameOf((ray) => planeDepth(SLANTED, 2, ray));
    const frame = frameOf((ray, x, y) => (Math.hypot(x - 60, y - 45) < 20 ? 0 : planeDepth(SLANTED, 2, ray)));
    const { z, measured } = sceneOf(frame).depth;
    expect(measured).toEqual(Uint8Array.from(frame.depth, (value) => Number(value > 0)));
    expect(
      z.every((value, pixel) =>
        measured[pixel] ? value === whole.depth[pixel] : Math.abs(value - whole.depth[pixel]) < 1e-3,
      ),
    ).toBe(true);
  });

  test("gives a shadow to the background, unless it has the foreground's colour", () => {
    const frame = frameOf((_, x) => (x < 50 ? 1 : x < 62 ? 0 : 3));
    const row = () =>
      Array.from(sceneOf(frame).depth.z.subarray(MIDDLE - 11, MIDDLE + 3), (z) => z.toFixed(2)).join(' ');
    expect(row()).toBe(`1.00${' 3.00'.repeat(13)}`);
    for (let y = 0; y < HEIGHT; y++) frame.color.fill(20, 3 * y * WIDTH, 3 * (y * WIDTH + 55));
    expect(row()).toBe(`${'1.00 '.repeat(6)}3.00${' 3.00'.repeat(7)}`);
  });

  test('reaches every pixel from a single measurement', () => {
    const { z } = sceneOf(frameOf((_, x, y) => (x === 7 && y === 80 ? 1.5 : 0))).depth;
    expect(z.every((value) => Math.abs(value - 1.5) < 1e-4)).toBe(true);
  });
});

test('normals of two planes are right up to the step between them and to the edges of the picture', () => {
  const normalAt = (x: number): Vector3 => (x < 60 ? SLANTED : [0, 0, -1]);
  const { normals } = sceneOf(frameOf((ray, x) => planeDepth(normalAt(x), x < 60 ? 1 : 3, ray)));
  for (const planes of [normals.fine, normals.coarse]) {
    const errors = planes[0].map((_, pixel) =>
      degreesBetween(
        triple((axis) => planes[axis][pixel]),
        normalAt(pixel % WIDTH),
      ),
    );
    expect(selectQuantile(errors, 0.97)).toBeLessThan(0.1);
    expect(selectQuantile(errors, 1)).toBeLessThan(5);
  }
});

describe('the room', () => {
  test.each([0, 1, 2])('finds gravity and the floor in rendered room %i', (seed) => {
    const { frame, up, cameraHeight } = renderRoom({ seed, width: 160, height: 120 });
    const { axes, min } = sceneOf(frame).room;
    expect(degreesBetween(axes[1], up)).toBeLessThan(1.5);
    expect(dot(cross(axes[0], axes[1]), axes[2])).toBeCloseTo(1, 5);
    expect(Math.abs(min[1] + cameraHeight)).toBeLessThan(0.05);
  });

  test('lines up with a wall', () => {
    const wall = normalize([0.5, 0, -1]);
    expect(degreesBetween(sceneOf(frameOf((ray) => planeDepth(wall, 2, ray))).room.axes[2], wall)).toBeLessThan(0.5);
  });

  /** A table 0.6 m below the camera, with a 0.1 m box on it, and the floor beside it. */
  const tableFrame = (up: Vector3) =>
    frameOf((ray, x, y) => planeDepth(up, x < 20 ? 1.35 : Math.hypot(x - 60, y - 45) < 12 ? 0.5 : 0.6, ray));

  test.each([45, 65])('measures height from a table seen from %i° above, or from the floor if told to', (degrees) => {
    const frame = tableFrame(upWhenLookingDown(degrees));
    expect(sceneOf(frame).roomPoints[1][MIDDLE]).toBeCloseTo(0.1, 2);
    expect(sceneOf(frame, { ground: 'floor' }).roomPoints[1][MIDDLE]).toBeCloseTo(0.85, 2);
  });

  test.each([78, 90])('finds a table from %i° above with no up given', (degrees) => {
    expect(sceneOf(tableFrame(upWhenLookingDown(degrees))).roomPoints[1][MIDDLE]).toBeCloseTo(0.1, 2);
  });

  test("takes the camera's up, of any length, for a camera that looks straight down", () => {
    const frame = tableFrame([0, 0, -1]);
    const { view, roomPoints } = sceneOf({ ...frame, camera: { ...frame.camera, up: [0.01, 0, -9.8] } });
    expect(view.turns).toBe(0);
    expect(roomPoints[1][MIDDLE]).toBeCloseTo(0.1, 2);
  });
});

test('any small frame with any share of holes gives a finite scene, the same every time', () => {
  const side = fc.integer({ min: 1, max: 13 });
  fc.assert(
    fc.property(
      side,
      side,
      fc.constantFrom(0, 0.5, 0.95, 1),
      fc.constantFrom(0.01, 3, 500),
      fc.nat(),
      (width, height, holes, metres, seed) => {
        const random = createRandom(seed);
        const depth = new Float32Array(width * height).map(() =>
          random.next() < holes ? 0 : metres * (0.1 + random.next()),
        );
        const frame = {
          width,
          height,
          depth,
          color: new Uint8Array(3 * depth.length),
          camera: assumedCamera({ width, height }),
        };
        const scene = sceneOf(frame);
        expect(scene.depth.z.every((z) => z > 0)).toBe(true);
        for (const plane of [...scene.normals.fine, ...scene.normals.coarse, ...scene.roomPoints])
          expect(plane.every(Number.isFinite)).toBe(true);
        sceneOf(frameOf(() => 1));
        expect(sceneOf(frame)).toEqual(scene);
      },
    ),
    { seed: 1, numRuns: 80 },
  );
});

test('HHA holds disparity, height and the angle to gravity', () => {
  const frame = frameOf((ray) => planeDepth(upWhenLookingDown(30), 1, ray));
  const [disparity, height, angle] = encodeHha(sceneOf(frame)).subarray(3 * MIDDLE);
  expect([disparity, height, angle]).toEqual([Math.round(310 / frame.depth[MIDDLE]), 0, 218]);
});

test('selectQuantile agrees with sorting', () => {
  fc.assert(
    fc.property(fc.array(fc.integer({ min: -9, max: 9 }), { minLength: 1 }), fc.nat(100), (values, percent) => {
      const rank = Math.round((percent / 100) * (values.length - 1));
      expect(selectQuantile(Float32Array.from(values), percent / 100)).toBe(values.toSorted((a, b) => a - b)[rank]);
    }),
    { seed: 1 },
  );
});

describe('uprightBox', () => {
  test.each([0, 0.4, 1.2, 2.5])('fits the two visible sides of a box turned by %d, among outliers', (heading) => {
    const random = createRandom(heading);
    const up = normalize([0.1, -1, -0.3]);
    const axes = uprightAxes(up, heading);
    const points = Array.from({ length: 5000 }, (_, index) => {
      if (index % 100 === 0) return [3, 1, 9];
      const [along, height, across] = triple(() => random.next() - 0.5);
      const [x, y, z] = combine(axes, index % 2 ? [2 * along, height, 0.3] : [1, height, 0.6 * across]);
      return [x, y, z + 4];
    });
    const { center, size, rotation } = present(uprightBox(Float32Array.from(points.flat()), up));
    [2, 1, 0.6].forEach((side, axis) => expect(Math.abs(size[axis] / side - 1)).toBeLessThan(0.08));
    expect(Math.hypot(center[0], center[1], center[2] - 4)).toBeLessThan(0.07);
    const [x, y, z, w] = rotation;
    expect(degreesBetween([2 * (x * y - z * w), 1 - 2 * (x * x + z * z), 2 * (y * z + x * w)], up)).toBeLessThan(0.01);
    expect(Math.abs(dot([1 - 2 * (y * y + z * z), 2 * (x * y + z * w), 2 * (x * z - y * w)], axes[0]))).toBeGreaterThan(
      0.999,
    );
  });

  test('is null for no points, and a point for one', () => {
    expect(uprightBox(new Float32Array(0), [0, -1, 0])).toBeNull();
    expect(uprightBox(Float32Array.of(1, 2, 3), [0, -1, 0])).toMatchObject({ center: [1, 2, 3], size: [0, 0, 0] });
  });
});
