import type { FilledDepth, Planes3, Size, View } from '@depthcut/core/internal';
import { withArena } from '@depthcut/kernels';
import { kernels } from './kernels';
import { smoothInverseDepth } from './normals';
import { resampleDepth } from './resample';
import { turnImage, turnSize } from './turn';
import { dropWildDepth } from './wild-depth';

/** Metres: where a frame with no measurement at all is taken to be. */
const UNKNOWN_DISTANCE = 2.5;
/** Evens out the streaks that filling line by line leaves. */
const SMOOTHING = { sigma: 2, spacing: 1, range: 0.06 };

/** Fills every hole that shares a row or a column with a known pixel. */
function fillFromLines(z: Float32Array, holes: Int32Array, { width, height, lab }: Size & { lab: Planes3 }): void {
  withArena((arena) => {
    const guide = arena.allocate(3 * z.length);
    lab.forEach((plane, channel) => arena.write(guide + channel * plane.byteLength, plane));
    const [depth, sums, weights] = [arena.put(z), arena.zeros(z.length), arena.zeros(z.length)];
    kernels().fillAlongLines(depth, guide, sums, weights, height, width, width, 1);
    kernels().fillAlongLines(depth, guide, sums, weights, width, 1, height, width);
    const sum = arena.view(Float32Array, sums, z.length);
    const weight = arena.view(Float32Array, weights, z.length);
    for (let index = 0; index < holes.length; index++) {
      const pixel = holes[index];
      if (weight[pixel] > 0) z[pixel] = weight[pixel] / sum[pixel];
    }
  });
}

/**
 * Fills the holes (0) and leaves measured pixels alone. A gap within one surface continues its plane. A gap at a step
 * takes the background, since that is where a sensor's shadows fall, unless its colour is clearly the foreground's.
 */
export function fillHoles(depth: Float32Array, guide: Size & { lab: Planes3 }): FilledDepth {
  const z = depth.slice();
  const measured = new Uint8Array(z.length).fill(1);
  const found: number[] = [];
  for (let pixel = 0; pixel < z.length; pixel++) {
    if (z[pixel] > 0) continue;
    measured[pixel] = 0;
    found.push(pixel);
  }
  if (found.length === 0) return { z, measured };
  if (found.length === z.length) return { z: z.fill(UNKNOWN_DISTANCE), measured };

  const holes = Int32Array.from(found);
  fillFromLines(z, holes, guide);
  if (z.includes(0)) fillFromLines(z, holes, guide);
  withArena((arena) => {
    const inverse = arena.put(z);
    kernels().invert(inverse, inverse, z.length);
    const smooth = arena.view(Float32Array, smoothInverseDepth(arena, inverse, guide, SMOOTHING), z.length);
    for (let index = 0; index < holes.length; index++) z[holes[index]] = 1 / smooth[holes[index]];
  });
  return { z, measured };
}

/** A frame's depth on the view's grid, filled. */
export function createDepth(depth: Float32Array, frame: Size, view: View): FilledDepth {
  const storedSize = turnSize(view, view.turns ?? 0);
  const resampled = resampleDepth(depth, frame, storedSize);
  dropWildDepth(resampled);
  return fillHoles(turnImage(resampled, storedSize, view.turns), view);
}
