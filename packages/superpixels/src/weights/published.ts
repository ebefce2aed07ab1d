// The three weights of C. Wang, "A Study in the Efficient Graph-Based Image Segmentation".
import type { EdgeWeight } from '@depthcut/core/internal';
import * as z from 'zod';
import { kernels } from '../kernels';
import { pairwise } from './pairwise';
import { depthBlurOption, smoothDepth, type DepthImage } from './smooth-depth';

/** ‖Δrgb‖, which is what every weight is handed. */
export const rgbWeight: EdgeWeight = { weigh: () => undefined };

export const euclideanOptions = z.strictObject({
  depthScale: z.number().min(0).max(1000).default(1).describe('Colour levels per millimetre.'),
  depthBlur: depthBlurOption,
});

/** ‖(Δr, Δg, Δb, Δd)‖. */
export function euclideanWeight(image: DepthImage, { depthScale, depthBlur } = euclideanOptions.parse({})): EdgeWeight {
  return pairwise([smoothDepth(image, depthBlur)], (run) => kernels().weighEuclidean(...run, depthScale));
}

export const reverseGaussianOptions = z.strictObject({
  sigma: z
    .number()
    .min(0.4)
    .max(100_000)
    .default(20)
    .describe('Millimetres: the depth difference at which a step begins to count.'),
  tau: z.number().min(1).max(100).default(1.5).describe('The factor across a step; on a smooth surface it is 1 less.'),
  printed: z
    .boolean()
    .default(false)
    .describe('Divide the Gaussian by σ√2π as the paper prints it, which leaves depth almost no say.'),
  depthBlur: depthBlurOption,
});

/** (τ − G(Δd)) · ‖Δrgb‖, with G peaking at 1. */
export function reverseGaussianWeight(
  image: DepthImage,
  { sigma, tau, printed, depthBlur } = reverseGaussianOptions.parse({}),
): EdgeWeight {
  const peak = printed ? 1 / (sigma * Math.sqrt(2 * Math.PI)) : 1;
  return pairwise([smoothDepth(image, depthBlur)], (run) => kernels().weighReverseGaussian(...run, sigma, tau, peak));
}
