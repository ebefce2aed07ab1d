import type { Matrix, Products } from '@depthcut/core';
import { roundUp, withArena } from '@depthcut/kernels/internal';
import * as z from 'zod';
import { kernels } from '../kernels';
import { describeBatches, type Batch, type Box } from './enrich';

const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));

export const spinOptions = z.strictObject({
  radii: z
    .array(z.number().min(0.005).max(5))
    .min(1)
    .max(8)
    .default([0.1, 0.3])
    .describe('In metres. Each radius gives a sample of its own at every place.'),
  bins: z.int().min(2).max(24).default(16).describe('Cells along each side of the histogram.'),
  neighbours: z
    .int()
    .min(8)
    .max(4096)
    .default(64)
    .describe('Pixels that vote for each histogram, spread evenly over the disc that the radius covers in the image.'),
});

export type SpinOptions = z.output<typeof spinOptions>;
export type SpinScene = Pick<Products, 'view' | 'points' | 'normals'>;

/** The x offsets of `count` places spread evenly over the unit disc as a sunflower's seeds are, then their y offsets. */
export function discPattern(count: number): Float32Array {
  return new Float32Array(2 * count).map((_, at) => {
    const seed = at % count;
    return Math.sqrt((seed + 0.5) / count) * (at < count ? Math.cos : Math.sin)(seed * GOLDEN_ANGLE);
  });
}

/** x, y, z and the bits of a group's id, for each pixel. */
function packPoints({ points: [x, y, z] }: SpinScene, groups?: Int32Array): Float32Array {
  const packed = new Float32Array(4 * z.length);
  const ids = new Int32Array(packed.buffer);
  for (let pixel = 0; pixel < z.length; pixel++) {
    packed[4 * pixel] = x[pixel];
    packed[4 * pixel + 1] = y[pixel];
    packed[4 * pixel + 2] = z[pixel];
    if (groups) ids[4 * pixel + 3] = groups[pixel];
  }
  return packed;
}

/** Spin images at view `pixels` within `box`, radius after radius. A neighbour counts by its group's entry in `weights`. */
export type Spinner = (pixels: Int32Array, box: Box, weights: Float32Array) => { vectors: Matrix; pixels: Int32Array };

/** `groups` has an id for each view pixel; without it, all are in group 0. */
export function createSpinner(
  scene: SpinScene,
  { radii, bins, neighbours }: SpinOptions,
  groups?: Int32Array,
): Spinner {
  const { view } = scene;
  const packed = packPoints(scene, groups);
  const voters = roundUp(neighbours, 4);
  const pattern = discPattern(voters);
  const focalLength = Math.sqrt(view.camera.fx * view.camera.fy);

  return (pixels, box, weights) =>
    withArena((arena) => {
      const first = box.top * view.width;
      const band = arena.put(packed.subarray(4 * first, 4 * (first + box.height * view.width)));
      const normals = new Float32Array(3 * pixels.length);
      scene.normals.coarse.forEach((plane, axis) => {
        for (let sample = 0; sample < pixels.length; sample++) normals[3 * sample + axis] = plane[pixels[sample]];
      });
      const inputs = [weights, pixels.map((pixel) => pixel - first), normals, pattern].map(arena.put);
      const [groupWeights, bandPixels, sampleNormals, offsets] = inputs;
      const batches = radii.map((radius): Batch => ({
        pixels,
        scale: radius * focalLength,
        fill: (_, { address, rows, columns }) =>
          kernels().spinImages(
            band,
            view.width,
            box.height,
            focalLength,
            groupWeights,
            bandPixels,
            sampleNormals,
            rows,
            offsets,
            voters,
            radius,
            bins,
            address,
            columns,
            arena.allocate(5 * voters),
          ),
      }));
      return describeBatches(batches, bins * bins, view, box);
    });
}
