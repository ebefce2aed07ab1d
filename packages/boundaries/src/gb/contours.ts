import type { Size } from '@depthcut/core/internal';
import { roundUp, takeMatrix, withArena } from '@depthcut/kernels/internal';
import { kernels } from '../kernels';

/** Per pixel: how sharply some layers change, and the unit vector along which they change most. */
export interface Contours extends Size {
  readonly strength: Float32Array;
  readonly normalX: Float32Array;
  readonly normalY: Float32Array;
}

/**
 * One quadrant of d/|d| · Gaussian(|d|) across, cut off beyond the radius. It is scaled so that a unit step gives 1,
 * and its first row is halved, since the kernel meets those pixels twice.
 */
function gbTaps(radius: number): Float32Array {
  const side = Math.floor(radius) + 1;
  const sigma = radius / (2 * Math.SQRT2);
  const taps = new Float32Array(side * side).map((_, index) => {
    const [across, down] = [index % side, Math.floor(index / side)];
    const distance = Math.hypot(across, down);
    if (across === 0 || distance > radius) return 0;
    return (across / distance) * Math.exp(-0.5 * (distance / sigma) ** 2) * (down === 0 ? 0.5 : 1);
  });
  const total = 2 * taps.reduce((sum, tap) => sum + tap);
  return taps.map((tap) => tap / total);
}

function mirror(index: number, length: number): number {
  const folded = ((index % (2 * length)) + 2 * length) % (2 * length);
  return folded < length ? folded : 2 * length - 1 - folded;
}

/** The plane, made `stride` wide and given a mirrored margin. */
function pad(plane: Float32Array, { width, height }: Size, stride: number, margin: number): Float32Array {
  const columns = new Int32Array(stride + 2 * margin).map((_, x) => mirror(x - margin, width));
  const padded = new Float32Array(columns.length * (height + 2 * margin));
  for (let y = 0, pixel = 0; pixel < padded.length; y++) {
    const row = mirror(y - margin, height) * width;
    for (let x = 0; x < columns.length; x++) padded[pixel++] = plane[row + columns[x]];
  }
  return padded;
}

/** Gb: the best step edge through each pixel, fitted to all layers at once in a window of `radius` (1 or more) pixels. */
export function findContours(layers: readonly Float32Array[], size: Size, radius: number): Contours {
  const { width, height } = size;
  const stride = roundUp(width, 4);
  const margin = Math.floor(radius);
  return withArena((arena) => {
    const taps = arena.put(gbTaps(radius));
    const [xx, xy, yy] = [0, 1, 2].map(() => arena.zeros(stride * height));
    for (const layer of layers) {
      withArena(() =>
        kernels().addStructure(arena.put(pad(layer, size, stride, margin)), stride, height, taps, margin, xx, xy, yy),
      );
    }
    kernels().solveStructure(xx, xy, yy, stride * height);
    const [strength, normalX, normalY] = [xx, xy, yy].map(
      (address) => takeMatrix(arena, { address, rows: height, columns: stride }, width).values,
    );
    return { width, height, strength, normalX, normalY };
  });
}

/** The strength where it peaks along the normal, and 0 elsewhere. */
export function thinContours({ width, height, strength, normalX, normalY }: Contours): Float32Array {
  const sample = (atX: number, atY: number): number => {
    const x = Math.min(Math.max(atX, 0), width - 1);
    const y = Math.min(Math.max(atY, 0), height - 1);
    const [left, top] = [Math.floor(x), Math.floor(y)];
    const corner = top * width + left;
    const [right, below] = [x > left ? 1 : 0, y > top ? width : 0];
    const upper = strength[corner] + (x - left) * (strength[corner + right] - strength[corner]);
    const lower = strength[corner + below] + (x - left) * (strength[corner + below + right] - strength[corner + below]);
    return upper + (y - top) * (lower - upper);
  };
  const thinned = new Float32Array(strength.length);
  for (let y = 0, pixel = 0; y < height; y++) {
    for (let x = 0; x < width; x++, pixel++) {
      const own = strength[pixel];
      // A step between two pixels is equally strong on both; the first keeps it.
      if (
        own >= sample(x + normalX[pixel], y + normalY[pixel]) &&
        own > sample(x - normalX[pixel], y - normalY[pixel])
      ) {
        thinned[pixel] = own;
      }
    }
  }
  return thinned;
}
