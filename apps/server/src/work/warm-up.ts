import type { Frame } from '@depthcut/core';

const [WIDTH, HEIGHT, TILE] = [160, 120, 20];

/** Coloured tiles at several distances, so that every stage has edges, regions and objects to work on. */
export function warmUpFrame(): Frame {
  const tileOf = (pixel: number): number =>
    Math.floor((pixel % WIDTH) / TILE) * 7 + Math.floor(pixel / WIDTH / TILE) * 3;
  const color = new Uint8Array(3 * WIDTH * HEIGHT).map((_, at) => tileOf(Math.floor(at / 3)) * (31 + 22 * (at % 3)));
  const depth = new Float32Array(WIDTH * HEIGHT).map(
    (_, pixel) => 3 - pixel / (WIDTH * HEIGHT) - 0.2 * (tileOf(pixel) % 5),
  );
  const size = { width: WIDTH, height: HEIGHT };
  return { ...size, color, depth, camera: { ...size, fx: 130, fy: 130, cx: WIDTH / 2, cy: HEIGHT / 2 } };
}
