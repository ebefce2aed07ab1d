import type { Size } from '@depthcut/core/internal';
import { withArena, type Address } from './arena';
import { kernels } from './kernels';

/** The centre and one side of a Gaussian that sums to 1. */
export function gaussianTaps(sigma: number, radius: number): Float32Array {
  const taps = new Float32Array(radius + 1).map((_, k) => (k === 0 ? 1 : Math.exp(-0.5 * (k / sigma) ** 2)));
  const total = 2 * taps.reduce((sum, tap) => sum + tap) - taps[0];
  return taps.map((tap) => tap / total);
}

/**
 * Gaussian blur of a plane in the arena, with the edge pixels repeated; `sigma` is in pixels.
 * Up to 15 values after `target` are overwritten, so fill the planes of one block in order.
 */
export function blurInto(
  source: Address,
  target: Address,
  { width, height }: Size,
  sigma: number,
  radius = Math.ceil(2.5 * sigma),
): void {
  withArena((arena) => {
    const taps = arena.put(gaussianTaps(sigma, radius));
    kernels().convolveSymmetric(source, target, width, height, taps, radius, arena.allocate(width + 6 * radius + 16));
  });
}

export function blur(plane: Float32Array, size: Size, sigma: number, radius?: number): Float32Array {
  return withArena((arena) => {
    const target = arena.allocate(plane.length);
    blurInto(arena.put(plane), target, size, sigma, radius);
    return arena.take(Float32Array, target, plane.length);
  });
}
