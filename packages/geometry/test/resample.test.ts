import { createRandom, type Frame, type Size } from '@depthcut/core/internal';
import { renderRoom } from '@depthcut/testing';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import {
  backProject,
  centredCamera,
  createDepth,
  createDetail,
  createView,
  planeToFrame,
  resampleColor,
  resampleDepth,
  resampleLabels,
  resamplePlane,
  resizeCamera,
  rgbToLab,
  triple,
  turnCamera,
  turnImage,
  turnSize,
  vectorToFrame,
  whiteBorder,
} from '../src/internal';

const sizes = fc.record({ width: fc.integer({ min: 1, max: 19 }), height: fc.integer({ min: 1, max: 9 }) });
const RUNS = { seed: 1, numRuns: 100 };

function flatFrame(size: Size, focal: number, level = 90): Frame {
  return {
    ...size,
    color: new Uint8Array(3 * size.width * size.height).fill(level),
    camera: centredCamera(size, focal),
  };
}

/** The mean over a box as wide as the larger of the two pixels, with the edge pixels repeated. */
function resampleSlowly(values: ArrayLike<number>, from: Size, to: Size): number[] {
  const shares = (pixel: number, source: number, target: number) => {
    const [centre, span] = [((pixel + 0.5) * source) / target, Math.max(source / target, 1)];
    return Array.from({ length: source + 2 }, (_, at) => ({
      index: Math.min(Math.max(at - 1, 0), source - 1),
      share: Math.max(Math.min(at, centre + span / 2) - Math.max(at - 1, centre - span / 2), 0) / span,
    }));
  };
  return Array.from({ length: to.width * to.height }, (_, pixel) => {
    const columns = shares(pixel % to.width, from.width, to.width);
    return shares(Math.floor(pixel / to.width), from.height, to.height)
      .flatMap((row) =>
        columns.map((column) => row.share * column.share * values[row.index * from.width + column.index]),
      )
      .reduce((sum, part) => sum + part);
  });
}

const largestError = (actual: Float32Array, wanted: ArrayLike<number>) =>
  actual.reduce((most, value, at) => Math.max(most, Math.abs(value - wanted[at])), 0);

describe('resampling', () => {
  test('planes, colour and smooth depth equal the reference at any ratio', () => {
    fc.assert(
      fc.property(sizes, sizes, fc.nat(), (from, to, seed) => {
        const random = createRandom(seed);
        const color = new Uint8Array(3 * from.width * from.height).map(() => random.below(256));
        resampleColor({ ...from, color }, to).forEach((plane, channel) => {
          expect(
            largestError(
              plane,
              resampleSlowly(
                color.filter((_, at) => at % 3 === channel),
                from,
                to,
              ),
            ),
          ).toBeLessThan(1e-3);
        });
        const values = new Float32Array(from.width * from.height).map(() => 2 + 0.05 * random.next());
        const wanted = resampleSlowly(values, from, to);
        expect(largestError(resamplePlane({ ...from, values }, to).values, wanted)).toBeLessThan(1e-5);
        expect(largestError(resampleDepth(values, from, to), wanted)).toBeLessThan(1e-5);
      }),
      RUNS,
    );
  });

  test('depth is never blended across a hole or a step, and labels gain no ids', () => {
    fc.assert(
      fc.property(sizes, sizes, fc.nat(), (from, to, seed) => {
        const random = createRandom(seed);
        const depth = new Float32Array(from.width * from.height).map(() => 2 * random.below(3));
        for (const z of [...resampleDepth(depth, from, to), ...resampleLabels(depth, from, to)]) {
          expect(depth).toContain(Math.round(z * 1e4) / 1e4);
        }
      }),
      RUNS,
    );
  });

  test('a resized camera keeps points where they were', () => {
    const camera = { width: 4, height: 2, fx: 5, fy: 7, cx: 1.2, cy: 0.1 };
    const [x, y] = backProject(new Float32Array(8).fill(3), camera);
    const [halfX, halfY] = backProject(Float32Array.of(3, 3), resizeCamera(camera, { width: 2, height: 1 }));
    expect(x[3]).toBeCloseTo((3 * (3 - 1.2)) / 5, 5);
    expect(halfX[1]).toBeCloseTo((x[2] + x[3]) / 2, 5);
    expect(halfY[1]).toBeCloseTo((y[2] + y[6]) / 2, 5);
  });
});

test.each([
  [
    [255, 255, 255],
    [100, 0, 0],
  ],
  [
    [0, 0, 0],
    [0, 0, 0],
  ],
  [
    [255, 0, 0],
    [53.24, 80.09, 67.2],
  ],
  [
    [0, 0, 255],
    [32.3, 79.19, -107.86],
  ],
  [
    [128, 128, 128],
    [53.59, 0, 0],
  ],
])('sRGB %j is Lab %j', (rgb, lab) => {
  rgbToLab(triple((channel) => Float32Array.of(rgb[channel]))).forEach(([value], channel) =>
    expect(value).toBeCloseTo(lab[channel], 1),
  );
});

describe('the view', () => {
  test('halves a Kinect frame exactly, and is the same for one with twice the pixels', () => {
    const camera = { width: 640, height: 480, fx: 518.8579, fy: 519.4696, cx: 325.58, cy: 253.74 };
    for (const size of [camera, { width: 1280, height: 960 }]) {
      expect(createView({ ...flatFrame(size, 1), camera: resizeCamera(camera, size) })).toMatchObject({
        width: 320,
        height: 240,
      });
    }
  });

  test('is capped in enlargement and in pixels, and is never empty', () => {
    expect(createView(flatFrame({ width: 40, height: 30 }, 32))).toMatchObject({ width: 80, height: 60 });
    expect(createView(flatFrame({ width: 1024, height: 768 }, 200))).toMatchObject({ width: 512, height: 384 });
    expect(createView(flatFrame({ width: 1, height: 1 }, 5000))).toMatchObject({ width: 1, height: 1 });
  });

  test('and the detail leave out a white border, but a bright side is not one', () => {
    const frame = flatFrame({ width: 320, height: 240 }, 519, 255);
    for (let y = 4; y < 237; y++) frame.color.fill(90, 3 * (320 * y + 4), 3 * (320 * y + 316));
    const view = createView(frame);
    for (const plane of [...view.rgb, createDetail(frame, view).values])
      expect(plane.every((value) => Math.abs(value - 90) < 0.01)).toBe(true);
    frame.color.fill(90, 0, 3 * 320 * 4);
    expect(whiteBorder(frame)).toBe(0);
  });

  test.each([1, 2, 3])('is upright for a frame turned %i times', (turns) => {
    const room = renderRoom({ width: 64, height: 48 });
    const frame = { ...room.frame, camera: { ...room.frame.camera, cx: 30, up: room.up } };
    const turned = {
      ...turnSize(frame, turns),
      color: turnImage(frame.color, frame, turns),
      camera: turnCamera(frame.camera, turns),
    };
    const [wanted, view] = [createView(frame), createView(turned)];
    expect(view.camera).toEqual(wanted.camera);
    expect(largestError(view.rgb[0], wanted.rgb[0])).toBeLessThan(1e-3);
    expect(largestError(createDetail(turned, view).values, createDetail(frame, wanted).values)).toBeLessThan(1e-3);
    const { z } = createDepth(turnImage(room.exactDepth, frame, turns), turned, view);
    expect(largestError(z, createDepth(room.exactDepth, frame, wanted).z)).toBeLessThan(1e-4);

    expect(vectorToFrame(view, room.up)).toEqual(turned.camera.up);
    const plane = { width: 64, height: 48, values: room.exactDepth };
    expect(planeToFrame(plane, view, turned).values).toEqual(turnImage(room.exactDepth, frame, turns));
  });
});
