import type { Frame, Plane, Random } from '@depthcut/core/internal';
import { selectQuantile } from '../quantile';
import { resampleColor, resampleDepth, resamplePlane } from '../resample';
import { noiseField } from './noise-field';
import { scaleSize } from './resize';

/** Metres from the projector to the camera, as on a Kinect. */
const BASELINE = 0.075;
/** The focal length, in pixels, of the grid on which the risk of a hole is worked out. */
const RISK_FOCAL_LENGTH = 130;
/** Each of these alone adds 1 to the risk: a share by which depth changes over two cells, metres, and a brightness. */
const STEEP = 0.12;
const FAR = 6;
const DARK = 40;
const GLARING = 250;
/** Blobs of chance: their width in cells, and the most that they add to the risk. */
const BLOBS = [
  [24, 0.8],
  [7, 0.45],
  [2, 0.3],
];

/** Clears what the projector, beside the camera, cannot light. `side` is 1 or −1. */
function castShadows(depth: Float32Array, { width, height, camera }: Frame, side: number): void {
  for (let y = 0; y < height; y++) {
    let lit = -Infinity;
    for (let step = 0, pixel = y * width + (side > 0 ? 0 : width - 1); step < width; step++, pixel += side) {
      if (depth[pixel] === 0) continue;
      const projectorColumn = step + (camera.fx * BASELINE) / depth[pixel];
      if (projectorColumn < lit) depth[pixel] = 0;
      else lit = projectorColumn;
    }
  }
}

/** Where a sensor fails first: at edges and grazing surfaces, far away, on black and on glare, and in blobs of chance. */
function holeRisk(frame: Frame, depth: Float32Array, random: Random): Plane {
  const size = scaleSize(frame, Math.min(1, RISK_FOCAL_LENGTH / frame.camera.fx));
  const { width, height } = size;
  const z = resampleDepth(depth, frame, size);
  const [, green] = resampleColor(frame, size);
  const values = new Float32Array(z.length);
  for (let y = 0, pixel = 0; y < height; y++) {
    for (let x = 0; x < width; x++, pixel++) {
      const across = z[x + 1 < width ? pixel + 1 : pixel] - z[x > 0 ? pixel - 1 : pixel];
      const down = z[y + 1 < height ? pixel + width : pixel] - z[y > 0 ? pixel - width : pixel];
      const steepness = z[pixel] > 0 ? (Math.abs(across) + Math.abs(down)) / (STEEP * z[pixel]) : 1;
      const shade = green[pixel] > GLARING ? 1 : Math.max(1 - green[pixel] / DARK, 0);
      values[pixel] = Math.min(steepness, 1.2) + Math.min((z[pixel] / FAR) ** 2, 1) + shade / 2;
    }
  }
  for (const [grain, strength] of BLOBS) {
    const field = noiseField(size, grain, random);
    for (let pixel = 0; pixel < values.length; pixel++) values[pixel] += strength * field[pixel];
  }
  return { ...size, values };
}

/** Takes out about `share` of the depth where a structured-light sensor would lose it, and the projector's shadows too. */
export function addHoles(frame: Frame, random: Random, share = 0.15): Frame {
  if (!frame.depth) return frame;
  const depth = frame.depth.slice();
  const coarseRisk = holeRisk(frame, depth, random);
  const limit = selectQuantile(coarseRisk.values.slice(), 1 - share);
  const risk = resamplePlane(coarseRisk, frame).values;
  castShadows(depth, frame, random.next() < 0.5 ? 1 : -1);
  for (let pixel = 0; pixel < depth.length; pixel++) if (risk[pixel] > limit) depth[pixel] = 0;
  return { ...frame, depth };
}
