import type { Frame, Size } from '@depthcut/core/internal';
import { blurInto, withArena, type Address, type Arena } from '@depthcut/kernels/internal';
import * as z from 'zod';
import { kernels } from '../kernels';

export type DepthImage = Size & Pick<Frame, 'depth'>;

export const depthBlurOption = z
  .number()
  .min(0)
  .max(20)
  .default(0.8)
  .describe(
    "The σ, in pixels, of the Gaussian that smooths the depth first. Without it, a sensor's steps become outlines.",
  );

/** Pixels: the σ of the window in which noise is measured, and that of the surface from which it is measured. */
const NOISE_WINDOW = 3;
const NOISE_SURFACE = 1;

function putDepth(arena: Arena, { width, height, depth }: DepthImage): Address {
  return depth ? arena.put(depth) : arena.zeros(width * height);
}

/** The Gaussian mean of `values` over the measured pixels alone. `values` is 0 in the holes, and so is the result. */
function blurMeasured(arena: Arena, values: Address, depth: Address, size: Size, sigma: number): Address {
  const pixels = size.width * size.height;
  const [blurred, mask, coverage] = [pixels, pixels, pixels].map((count) => arena.allocate(count));
  kernels().markMeasured(depth, mask, pixels);
  blurInto(values, blurred, size, sigma);
  blurInto(mask, coverage, size, sigma);
  kernels().divideByCoverage(blurred, coverage, depth, pixels);
  return blurred;
}

/** Blurred depth in which holes stay holes, and pull no neighbour towards zero. A colour-only frame is one hole. */
export function smoothDepth(image: DepthImage, sigma: number): Float32Array {
  return withArena((arena) => {
    const depth = putDepth(arena, image);
    return arena.take(Float32Array, blurMeasured(arena, depth, depth, image, sigma), image.width * image.height);
  });
}

/** Metres: the mean distance of the depth from its own blur, around each pixel. */
export function depthNoise(image: DepthImage): Float32Array {
  return withArena((arena) => {
    const pixels = image.width * image.height;
    const [depth, roughness] = [putDepth(arena, image), putDepth(arena, image)];
    kernels().measureRoughness(roughness, blurMeasured(arena, depth, depth, image, NOISE_SURFACE), pixels);
    return arena.take(Float32Array, blurMeasured(arena, roughness, depth, image, NOISE_WINDOW), pixels);
  });
}
