import { createRandom } from '@depthcut/core';
import { renderRoom } from '@depthcut/testing';
import { expect, test } from 'vitest';
import {
  backProject,
  centredCamera,
  createDepth,
  createView,
  estimateNormals,
  estimateRoom,
  registerDepth,
} from '../src/internal';

function roomOf(frame) {
  const view = createView(frame);
  const { z, measured } = createDepth(frame.depth, frame, view);
  return estimateRoom(backProject(z, view.camera), estimateNormals(z, view.camera).coarse, measured, view);
}

test.each([
  [20, 60],
  [0.001, 0.02],
])('blotches at %f to %f m do not move the room', (least, most) => {
  const { frame } = renderRoom({ seed: 1 });
  const random = createRandom('wild');
  const depth = frame.depth.slice();
  for (let blotch = 0; blotch < (0.03 * depth.length) / 64; blotch++) {
    const corner = random.below(frame.height - 8) * frame.width + random.below(frame.width - 8);
    const distance = least + ((most - least) * random.below(100)) / 100;
    for (let row = 0; row < 8; row++) depth.fill(distance, corner + row * frame.width, corner + row * frame.width + 8);
  }
  const [clean, blotched] = [roomOf(frame), roomOf({ ...frame, depth })].map(({ min, max }) => [...min, ...max]);
  expect(blotched).toEqual(clean.map((metres) => expect.closeTo(metres, 1)));
});

test('depth is registered through the lenses of both cameras', () => {
  const size = { width: 160, height: 120 };
  const from = { ...centredCamera(size, 100), distortion: [-0.2, 0.03] };
  const to = { ...centredCamera(size, 150), distortion: [0.15] };
  // The plane z = 2 + x / 2, as a camera sees it.
  const planeIn = (camera) =>
    backProject(new Float32Array(160 * 120).fill(1), camera)[0].map((ray) => 2 / (1 - ray / 2));
  const rotation = [
    [1, 0, 0],
    [0, 1, 0],
    [0, 0, 1],
  ];
  const [registered, expected] = [
    registerDepth(planeIn(from), from, to, { rotation, translation: [0, 0, 0] }),
    planeIn(to),
  ];
  expect(registered.reduce((worst, z, pixel) => Math.max(worst, Math.abs(z / expected[pixel] - 1)), 0)).toBeLessThan(
    0.01,
  );
});
