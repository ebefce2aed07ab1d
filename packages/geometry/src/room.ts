import type { Camera, Planes3, Room, Size } from '@depthcut/core';
import { estimateUp, wallAngle } from './gravity';
import { groundLevel } from './ground';
import { trimmedRange } from './quantile';
import { triple } from './triple';
import { coordinatesAlong, normalize, uprightAxes } from './vector';

const SAMPLES = 4800;
const OUTLIER_SHARE = 0.005;

/** About `SAMPLES` pixels on a grid: the measured ones, if there are any. */
function samplePixels({ width, height }: Size, measured: Uint8Array): number[] {
  const step = Math.max(1, Math.round(Math.sqrt((width * height) / SAMPLES)));
  const pixels: number[] = [];
  for (let y = Math.min(step, height) >> 1; y < height; y += step) {
    for (let x = Math.min(step, width) >> 1; x < width; x += step) pixels.push(y * width + x);
  }
  const trusted = pixels.filter((pixel) => measured[pixel]);
  return trusted.length > 0 ? trusted : pixels;
}

function gather([x, y, z]: Planes3, pixels: readonly number[]): Float32Array {
  const vectors = new Float32Array(3 * pixels.length);
  for (let index = 0; index < pixels.length; index++) {
    vectors[3 * index] = x[pixels[index]];
    vectors[3 * index + 1] = y[pixels[index]];
    vectors[3 * index + 2] = z[pixels[index]];
  }
  return vectors;
}

/** The scene's upright axes and extent. Gravity is the camera's `up` if it has one. */
export function estimateRoom(points: Planes3, normals: Planes3, measured: Uint8Array, camera: Camera): Room {
  const pixels = samplePixels(camera, measured);
  const sampledPoints = gather(points, pixels);
  const sampledNormals = gather(normals, pixels);
  const up = camera.up ? normalize(camera.up) : estimateUp(sampledNormals);
  const axes = uprightAxes(up, wallAngle(sampledNormals, up));
  const [along, heights, across] = triple((axis) =>
    trimmedRange(coordinatesAlong(sampledPoints, axes[axis]), OUTLIER_SHARE),
  );
  const ground = groundLevel(coordinatesAlong(sampledPoints, up), coordinatesAlong(sampledNormals, up), heights[0], up);
  return { axes, min: [along[0], ground, across[0]], max: [along[1], Math.max(heights[1], ground), across[1]] };
}
