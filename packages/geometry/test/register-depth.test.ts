import { expect, test } from 'vitest';
import { registerDepth } from '../src';

const camera = (width, height, focal) => ({
  width,
  height,
  fx: focal,
  fy: focal,
  cx: (width - 1) / 2,
  cy: (height - 1) / 2,
});
const STILL = {
  rotation: [
    [1, 0, 0],
    [0, 1, 0],
    [0, 0, 1],
  ],
  translation: [0, 0, 0],
};

/** The depth at which each pixel's ray meets the plane `normal · p = offset`. */
function renderPlane({ width, height, fx, fy, cx, cy }, [x, y, z], offset) {
  return new Float32Array(width * height).map(
    (_, pixel) => offset / ((x * ((pixel % width) - cx)) / fx + (y * (Math.floor(pixel / width) - cy)) / fy + z),
  );
}

test('one camera gives the depth back, holes included', () => {
  const same = camera(7, 5, 6);
  const depth = new Float32Array(35).map((_, pixel) => pixel % 4);
  expect(registerDepth(depth, same, same, STILL)).toEqual(depth);
});

test.each([40, 160, 480])(
  'a slanted wall seen %i pixels wide comes out whole, where the colour camera would see it',
  (width) => {
    const [from, to] = [camera(width, 0.75 * width, 0.5 * width), camera(160, 120, 130)];
    const [sine, cosine] = [Math.sin(0.05), Math.cos(0.05)];
    const move = {
      rotation: [
        [cosine, 0, sine],
        [0, 1, 0],
        [-sine, 0, cosine],
      ],
      translation: [0.05, -0.02, 0.01],
    };
    const dot = (first, second) => first.reduce((sum, value, axis) => sum + value * second[axis], 0);
    const normal = [0.5, 0.2, 1];
    const turned = move.rotation.map((row) => dot(row, normal));
    const expected = renderPlane(to, turned, 2 + dot(turned, move.translation));
    const registered = registerDepth(renderPlane(from, normal, 2), from, to, move);
    expect(Math.max(...registered.map((metres, pixel) => Math.abs(metres / expected[pixel] - 1)))).toBeLessThan(0.02);
  },
);

test('what lies behind the colour camera is dropped', () => {
  const same = camera(4, 3, 4);
  const registered = registerDepth(new Float32Array(12).fill(1), same, same, { ...STILL, translation: [0, 0, -1.5] });
  expect(registered).toEqual(new Float32Array(12));
});
