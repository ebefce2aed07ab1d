import type { EdgeWeight } from '@depthcut/core/internal';
import * as z from 'zod';
import { kernels } from '../kernels';
import { pairwise } from './pairwise';
import { depthBlurOption, depthNoise, smoothDepth, type DepthImage } from './smooth-depth';

export const adaptiveGaussianOptions = z.strictObject({
  sigma: z
    .number()
    .min(0.1)
    .max(100_000)
    .default(6)
    .describe('σ in millimetres for clean depth at 1 m. It grows with the distance.'),
  tau: z
    .number()
    .min(1.01)
    .max(100)
    .default(1.6)
    .describe('τ for clean depth. It grows with the noise, so that colour decides there.'),
  noise: z
    .number()
    .min(0)
    .max(100)
    .default(1.5)
    .describe('How many times the local noise is added to σ, in quadrature.'),
  stepCost: z
    .number()
    .min(0)
    .max(255)
    .default(15)
    .describe('The colour distance that a step has between equal colours.'),
  depthBlur: depthBlurOption,
});

/** The reverse Gaussian with σ and τ that follow the local depth and its noise, scaled to be ‖Δrgb‖ on a smooth surface. */
export function adaptiveGaussianWeight(image: DepthImage, options = adaptiveGaussianOptions.parse({})): EdgeWeight {
  const { sigma, tau, noise, stepCost, depthBlur } = options;
  return pairwise([smoothDepth(image, depthBlur), depthNoise(image)], (run, stride) =>
    kernels().weighAdaptiveGaussian(...run, stride, sigma, tau, noise, stepCost),
  );
}
