import type { Camera, Normals, Planes3, Size } from '@depthcut/core/internal';
import { gaussianTaps, withArena, type Address, type Arena } from '@depthcut/kernels/internal';
import { kernels } from './kernels';
import { triple } from './triple';

interface Smoothing {
  /** In taps, which lie `spacing` pixels apart. */
  readonly sigma: number;
  readonly spacing: number;
  /** A step in inverse depth (1/m) of this size or more is left untouched. */
  readonly range: number;
}

const FINE: Smoothing = { sigma: 2, spacing: 1, range: 0.03 };
/** Applied on top of the fine one, so every second pixel is enough. */
const COARSE: Smoothing = { sigma: 2, spacing: 2, range: 0.06 };

export function smoothInverseDepth(
  arena: Arena,
  inverse: Address,
  { width, height }: Size,
  { sigma, spacing, range }: Smoothing,
): Address {
  const radius = Math.ceil(2 * sigma);
  const target = arena.allocate(width * height);
  const row = arena.zeros(width + 2 * radius * spacing);
  const taps = arena.put(gaussianTaps(sigma, radius));
  kernels().smoothKeepingEdges(inverse, target, width, height, taps, radius, spacing, range, row);
  return target;
}

/** Normals of filled depth. They come from inverse depth, in which planes are flat and a sensor's noise is even. */
export function estimateNormals(z: Float32Array, camera: Camera): Normals {
  const { width, height, fx, fy, cx, cy } = camera;
  return withArena((arena) => {
    const planes = triple(() => arena.allocate(z.length));
    const normalsOf = (inverse: Address): Planes3 => {
      kernels().normalsOfInverseDepth(inverse, ...planes, width, height, fx, fy, cx, cy);
      return triple((axis) => arena.take(Float32Array, planes[axis], z.length));
    };
    const inverse = arena.put(z);
    kernels().invert(inverse, inverse, z.length);
    const fine = smoothInverseDepth(arena, inverse, camera, FINE);
    return { fine: normalsOf(fine), coarse: normalsOf(smoothInverseDepth(arena, fine, camera, COARSE)) };
  });
}
