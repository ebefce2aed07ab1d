// The depth in and around a mask, on a grid scaled to the mask, so that large and small objects are treated alike.
import type { DetectedObject, Frame, Size } from '@depthcut/core/internal';
import { withArena } from '@depthcut/kernels';
import { kernels } from '../kernels';
import { selectQuantile } from '../quantile';

/** One object of an instance map. */
export type Mask = Pick<DetectedObject, 'id' | 'area' | 'bounds'>;

export interface Patch extends Size {
  /** The frame's pixel at the first cell, and the pixels from one cell to the next. */
  readonly left: number;
  readonly top: number;
  readonly step: number;
  /** Radians from one cell to the next. */
  readonly pitch: number;
  /** Inverse depth, in which a plane is linear and a sensor's noise is even. 0 in holes and beyond the frame. */
  readonly inverse: Float32Array;
  /** 1 for the mask's measured cells, which `cells` lists. */
  readonly inside: Uint8Array;
  readonly cells: readonly number[];
  /** How far inverse depth may stray from a surface by noise alone. */
  readonly noise: number;
}

/** Cells of surroundings on each side of the mask. */
export const MARGIN = 15;
const CELLS_IN_MASK = 1500;
/** Depth cameras resolve no more cells along a picture, however many pixels it has. */
const MOST_CELLS_ACROSS = 320;
/** Even so, a small mask gets this many cells, if it has the pixels. */
const FEWEST_CELLS = 50;
/** As a share of the distance: no surface is smoother, though a renderer's or a coarsely stepped one seems so. */
const LEAST_NOISE = 0.002;

/** A patch before smoothing. Its inverse depth is negated outside the mask, which keeps the two sides apart. */
type Samples = Omit<Patch, 'noise' | 'inverse'> & { readonly signed: Float32Array };

/** The upper quartile of the second differences within the mask: about three deviations of white noise. */
function measureNoise({ signed, inside, cells, width }: Samples): number {
  const bends = new Float32Array(Math.ceil(cells.length / 3));
  let [count, sum] = [0, 0];
  for (let index = 0; index < cells.length; index += 3) {
    const cell = cells[index];
    const stride = index & 1 ? 1 : width;
    sum += signed[cell];
    if (inside[cell - stride] && inside[cell + stride])
      bends[count++] = Math.abs(signed[cell - stride] + signed[cell + stride] - 2 * signed[cell]);
  }
  return Math.max(count > 0 ? selectQuantile(bends.subarray(0, count), 0.75) : 0, (LEAST_NOISE * sum) / bends.length);
}

function sample(frame: Frame, instances: ArrayLike<number>, { id, bounds }: Mask, step: number): Samples {
  const { depth, camera } = frame;
  const [left, top] = [0, 1].map((axis) => bounds[axis] + (((bounds[axis + 2] - 1) % step) >> 1) - MARGIN * step);
  const [width, height] = [2, 3].map((axis) => Math.ceil(bounds[axis] / step) + 2 * MARGIN);
  const signed = new Float32Array(width * height);
  const inside = new Uint8Array(width * height);
  const cells: number[] = [];
  const [firstColumn, firstRow] = [left, top].map((start) => Math.max(0, Math.ceil(-start / step)));
  const columns = Math.min(width, Math.ceil((frame.width - left) / step));
  const rows = Math.min(height, Math.ceil((frame.height - top) / step));
  for (let row = firstRow; depth && row < rows; row++) {
    let pixel = (top + row * step) * frame.width + left + firstColumn * step;
    for (let cell = row * width + firstColumn; cell < row * width + columns; cell++, pixel += step) {
      if (!(depth[pixel] > 0)) continue;
      const isInside = instances[pixel] === id;
      signed[cell] = (isInside ? 1 : -1) / depth[pixel];
      if (!isInside) continue;
      inside[cell] = 1;
      cells.push(cell);
    }
  }
  return { left, top, step, pitch: step / Math.min(camera.fx, camera.fy), width, height, signed, inside, cells };
}

/** Smoothed so that planes, edges and the mask's outline stay put. Undefined if the mask has no measured depth. */
export function samplePatch(frame: Frame, instances: ArrayLike<number>, mask: Mask): Patch | undefined {
  const finest = Math.min(Math.max(frame.width, frame.height) / MOST_CELLS_ACROSS, Math.sqrt(mask.area / FEWEST_CELLS));
  let samples = sample(frame, instances, mask, Math.round(Math.max(1, finest, Math.sqrt(mask.area / CELLS_IN_MASK))));
  // The grid may have missed the few pixels that have depth.
  if (samples.cells.length === 0 && samples.step > 1) samples = sample(frame, instances, mask, 1);
  const { left, top, step, pitch, width, height, signed, inside, cells } = samples;
  if (cells.length === 0) return undefined;
  const noise = measureNoise(samples);
  const inverse = withArena((arena) => {
    const target = arena.zeros(signed.length);
    kernels().smoothInLine(arena.put(signed), target, width, height, 2 * noise);
    return arena.take(Float32Array, target, signed.length);
  });
  return { left, top, step, pitch, width, height, inverse, inside, cells, noise };
}
