import { createRandom } from '@depthcut/core';
import { describe, expect, test } from 'vitest';
import { fencedRange, ownSurface, uprightBox } from '../src/internal';

const [width, height] = [320, 240];

/** Ray-casts boxes, each as its spans to the right, up and ahead, on a floor before a wall. The mask holds `parts`. */
function shoot(parts, { eye, pitch, wall = 20, others = [], focal = 260, noise = 0.0013 }) {
  const camera = { width, height, fx: focal, fy: focal, cx: (width - 1) / 2, cy: (height - 1) / 2 };
  const [sin, cos, wide] = [Math.sin(pitch), Math.cos(pitch), [-99, 99]];
  const solids = [...parts, ...others, [wide, [-1, 0], wide], [wide, wide, [wall, 99]]];
  const random = createRandom('own surface');
  const mask = new Uint8Array(width * height);
  const depth = new Float32Array(mask.length).map((_, pixel) => {
    const [x, y] = [((pixel % width) - camera.cx) / focal, (Math.floor(pixel / width) - camera.cy) / focal];
    const ray = [x, -y * cos - sin, cos - y * sin];
    let nearest = Infinity;
    solids.forEach((spans, solid) => {
      let [enter, leave] = [0, nearest];
      for (let axis = 0; axis < 3; axis++) {
        const origin = axis === 1 ? eye : 0;
        const [from, to] = [(spans[axis][0] - origin) / ray[axis], (spans[axis][1] - origin) / ray[axis]];
        [enter, leave] = [Math.max(enter, Math.min(from, to)), Math.min(leave, Math.max(from, to))];
      }
      if (enter < leave) [nearest, mask[pixel]] = [enter, Number(solid < parts.length)];
    });
    return 1 / (1 / nearest + noise * random.normal());
  });
  return { frame: { width, height, depth, camera }, mask, up: [0, -cos, -sin] };
}

function sizeOf({ frame, mask, up }) {
  const pixels = [...mask.keys()].filter((pixel) => mask[pixel]);
  const columns = pixels.map((pixel) => pixel % width);
  const [left, top] = [Math.min(...columns), Math.floor(pixels[0] / width)];
  const bounds = [left, top, Math.max(...columns) - left + 1, Math.floor(pixels.at(-1) / width) - top + 1];
  return uprightBox(ownSurface(frame, mask, { id: 1, area: pixels.length, bounds }), up)?.size;
}

function expectSize(shot, expected, tolerance) {
  const size = sizeOf(shot);
  expect(Math.max(...size.map((side, axis) => Math.abs(side - expected[axis]))), `${size}`).toBeLessThan(tolerance);
}

const grown = (mask, by) =>
  mask.map((own, at) => own | mask[at - by] | mask[at + by] | mask[at - by * width] | mask[at + by * width]);
/** Spans from flat lists, which read better. */
const solid = (left, right, bottom, top, near, far) => [
  [left, right],
  [bottom, top],
  [near, far],
];

describe('a carton on a table', () => {
  const carton = [solid(-0.07, 0.07, 0, 0.2, 0.6, 0.65)];
  const shot = shoot(carton, { eye: 0.45, pitch: 0.5, wall: 1.5 });
  const size = [0.14, 0.2, 0.05];

  test.each([0, 1, 4])('keeps its size in a mask that is %i pixels too wide', (by) => {
    expectSize({ ...shot, mask: grown(shot.mask, by) }, size, 0.015);
  });

  test('leaves out the table that the mask runs onto at its foot, and the wall just behind it', () => {
    const foot = shot.mask.lastIndexOf(1) - 10;
    const mask = shot.mask.slice();
    for (let row = 0; row < 12; row++) mask.fill(1, foot + row * width - 10, foot + row * width + 10);
    expectSize({ ...shot, mask }, size, 0.015);
    const backed = shoot(carton, { eye: 0.45, pitch: 0.5, wall: 0.68 });
    expectSize({ ...backed, mask: grown(backed.mask, 3) }, size, 0.015);
  });

  test('leaves out flying pixels and wild values', () => {
    const { depth } = shot.frame;
    const mask = grown(shot.mask, 2);
    const blurred = depth.map((z, at) => ((depth[at - 1] ?? z) + z + (depth[at + 1] ?? z)) / 3);
    const spoiled = blurred.map((z, at) => (at % 97 === 0 ? 60 : z));
    expectSize({ ...shot, mask, frame: { ...shot.frame, depth: spoiled } }, size, 0.02);
  });

  test('is measured with half of its depth missing, or through a long lens', () => {
    const random = createRandom('holes');
    const depth = shot.frame.depth.map((z) => (random.next() < 0.5 ? z : 0));
    expectSize({ ...shot, frame: { ...shot.frame, depth } }, size, 0.02);
    const far = shoot([solid(-0.07, 0.07, 0, 0.2, 6, 6.05)], { eye: 3.4, pitch: 0.5, focal: 3700, noise: 2e-5 });
    expectSize({ ...far, mask: grown(far.mask, 3) }, size, 0.03);
  });

  test('is measured from sparse depth, as a lidar gives it', () => {
    const depth = shot.frame.depth.map((z, at) => (at % 3 === 0 && Math.floor(at / width) % 5 === 0 ? z : 0));
    expectSize({ ...shot, frame: { ...shot.frame, depth } }, size, 0.04);
  });

  test('has no box with no depth, and a point with one pixel of it', () => {
    const depth = new Float32Array(width * height);
    expect(sizeOf({ ...shot, frame: { ...shot.frame, depth } })).toBeUndefined();
    depth[shot.mask.indexOf(1)] = 0.7;
    expect(sizeOf({ ...shot, frame: { ...shot.frame, depth } })).toEqual([0, 0, 0]);
  });
});

describe('in a room', () => {
  const view = { eye: 1.3, pitch: 0.35, wall: 4 };

  test('a sofa that a table cuts in two keeps both ends', () => {
    const sofa = [solid(-1, 1, 0, 0.45, 2.6, 3.4), solid(-1, 1, 0, 0.8, 3.38, 3.4)];
    expectSize(shoot(sofa, { ...view, others: [solid(-0.1, 0.4, 0, 1.1, 1.5, 1.9)] }), [2, 0.8, 0.8], 0.08);
  });

  test.each([0, 1])('a chair keeps its thin legs, in a mask that is %i pixels too wide', (by) => {
    const legs = [0.2, 0.67].flatMap((x) => [2, 2.42].map((z) => solid(x, x + 0.03, 0, 0.45, z, z + 0.03)));
    const shot = shoot([...legs, solid(0.2, 0.7, 0.42, 0.47, 2, 2.45), solid(0.2, 0.7, 0.6, 0.9, 2.42, 2.45)], view);
    expectSize({ ...shot, mask: grown(shot.mask, by) }, [0.5, 0.9, 0.45], 0.06);
  });

  test.each([
    [1.3, 0.35],
    [0.3, 0],
  ])('a mat seen from a height of %d m keeps its extent', (eye, pitch) => {
    expectSize(shoot([solid(-0.6, 0.6, 0, 0.005, 2, 2.8)], { ...view, eye, pitch }), [1.2, 0.005, 0.8], 0.12);
  });

  test('a poster keeps its extent, and the noise gives it little depth', () => {
    expectSize(shoot([solid(-0.5, 0.5, 0.3, 1, 3.999, 4)], view), [1, 0.7, 0], 0.09);
  });
});

test('fencedRange reaches the ends of a ramp, but not a wild value', () => {
  const ramp = Array.from({ length: 500 }, (_, index) => (index * 37) % 500);
  expect(fencedRange(Float32Array.from(ramp))).toEqual([0, 499]);
  expect(fencedRange(Float32Array.from([...ramp, -1e4, 1e4]))).toEqual([0, 499]);
});
