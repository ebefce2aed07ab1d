import type { Planes3, Room, Size, View } from '@depthcut/core/internal';
import { estimateUp, wallAngle } from './gravity';
import { floorLevel, levelSurfaces, supportLevel } from './ground';
import { overheadUp } from './overhead';
import { trimmedRange } from './quantile';
import { triple } from './triple';
import { coordinatesAlong, normalize, uprightAxes } from './vector';

const SAMPLES = 4800;
const OUTLIER_SHARE = 0.005;
/** Depth sensors see less than the colour camera, so in-painted depth is invented along each side of the picture. */
const RIM_SHARE = 0.05;

/** About `SAMPLES` pixels on a grid: the measured ones, if there are any. */
function samplePixels({ width, height }: Size, measured: Uint8Array): number[] {
  const step = Math.max(1, Math.round(Math.sqrt((width * height) / SAMPLES)));
  const [left, top] = [width, height].map((length) => Math.floor(RIM_SHARE * length));
  const pixels: number[] = [];
  for (let y = top; y < height - top; y += step) {
    for (let x = left; x < width - left; x += step) pixels.push(y * width + x);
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
export function estimateRoom(
  points: Planes3,
  normals: Planes3,
  measured: Uint8Array,
  { camera, ground }: Pick<View, 'camera' | 'ground'>,
): Room {
  const pixels = samplePixels(camera, measured);
  const sampledPoints = gather(points, pixels);
  const sampledNormals = gather(normals, pixels);
  const roomUp = camera.up ? normalize(camera.up) : estimateUp(sampledNormals);
  const mayBeOverhead = !camera.up && ground !== 'floor';
  const up = (mayBeOverhead && overheadUp(sampledPoints, sampledNormals, roomUp)) || roomUp;
  const axes = uprightAxes(up, wallAngle(sampledNormals, up));
  const [along, heights, across] = triple((axis) =>
    trimmedRange(coordinatesAlong(sampledPoints, axes[axis]), OUTLIER_SHARE),
  );
  const levels = levelSurfaces(coordinatesAlong(sampledPoints, up), coordinatesAlong(sampledNormals, up));
  const base =
    (ground === 'floor' ? undefined : supportLevel(levels, heights[0], up)) ?? floorLevel(levels, heights[0]);
  return { axes, min: [along[0], base, across[0]], max: [along[1], Math.max(heights[1], base), across[1]] };
}
