import type { LabelMap, Planes3, Size } from '@depthcut/core/internal';
import { roundUp, withArena, type Address, type Arena } from '@depthcut/kernels/internal';
import * as z from 'zod';
import { absorbFragments, findComponents, largestComponents } from './components';
import { findEdges } from './edges';
import { gridLabels, gridShape } from './grid';
import { kernels } from './kernels';

export const slicOptions = z.strictObject({
  count: z.int().min(1).max(100_000).default(1000).describe('About how many superpixels to make.'),
  compactness: z
    .number()
    .min(0.1)
    .max(1000)
    .default(5)
    .describe("The difference in Lab that weighs as much as a superpixel's width. Higher is squarer."),
  depthWeight: z.number().min(0).max(150).default(110).describe('Lab units per unit of log depth.'),
  normalWeight: z.number().min(0).max(100).default(11).describe('Lab units per unit of difference between normals.'),
  iterations: z.int().min(1).max(50).default(5).describe('Rounds of k-means.'),
});

export type SlicOptions = z.output<typeof slicOptions>;

export interface SlicInput extends Size {
  readonly lab: Planes3;
  /** Metres, with no holes. */
  readonly z?: Float32Array;
  readonly normals?: Planes3;
}

/** Shading changes lightness within an object, so hue counts for more. */
const LAB_WEIGHTS = [0.8, 1.3, 1.3];
/** Features are 16-bit whole numbers, this many to a Lab unit. */
const FEATURE_SCALE = 16;
const FEATURE_PLANES = 4;
const CLUSTER_FLOATS = 12;
/** As shares of the mean size: a cluster's main piece stays above the first, and any other piece above the second. */
const LEAST_MAIN_PIECE = 0.1;
const LEAST_OTHER_PIECE = 0.5;

function packFeatures(
  arena: Arena,
  { width, height, lab, z: depth, normals }: SlicInput,
  options: SlicOptions,
): [features: Address, stride: number] {
  const pixels = width * height;
  const stride = roundUp(pixels, 4);
  const features = arena.zeros(FEATURE_PLANES * stride);
  const plane = arena.allocate(pixels);
  let packed = 0;
  const pack = (values: Float32Array, weight: number, kernel = kernels().packFeature): void => {
    arena.write(plane, values);
    kernel(plane, pixels, weight * FEATURE_SCALE, features + 4 * stride * (packed >> 1), packed & 1);
    packed++;
  };
  lab.forEach((values, channel) => pack(values, LAB_WEIGHTS[channel]));
  if (depth) pack(depth, options.depthWeight, kernels().packLogDepth);
  normals?.forEach((values) => pack(values, options.normalWeight));
  return [features, stride];
}

/**
 * SLIC (Achanta et al., 2012) on colour and, where given, log depth and normals. Every superpixel is 4-connected: a
 * stray piece joins the neighbour that it most resembles.
 */
export function slic(input: SlicInput, options: SlicOptions = slicOptions.parse({})): LabelMap {
  const { width, height } = input;
  const shape = gridShape(input, options.count);
  const seeds = gridLabels(input, shape);
  const meanSize = (width * height) / seeds.count;
  const placeWeight = (FEATURE_SCALE * options.compactness) / Math.sqrt(meanSize);

  return withArena((arena) => {
    const features = packFeatures(arena, input, options);
    const labels = arena.put(seeds.labels);
    const distances = arena.allocate(width * height);
    const state = [
      ...features,
      labels,
      width,
      height,
      arena.allocate(seeds.count * CLUSTER_FLOATS),
      seeds.count,
    ] as const;
    for (let round = 0; round < options.iterations; round++) {
      kernels().averageClusters(...state);
      arena.view(Float32Array, distances, width * height).fill(Infinity);
      kernels().assignPixels(...state, distances, width / shape.width, height / shape.height, placeWeight);
    }

    const pieces = findComponents(arena, labels, input, 4);
    const edges = findEdges(arena, pieces);
    const [means, costs] = [arena.allocate(pieces.count * CLUSTER_FLOATS), arena.allocate(edges.count)];
    kernels().averageClusters(...features, pieces.labels, width, height, means, pieces.count);
    kernels().measureEdges(means, edges.first, edges.second, edges.count, costs);
    const main = largestComponents(pieces, seeds.count);
    const largest = pieces.sizes.reduce((most, size) => Math.max(most, size));
    const kept = (piece: number): boolean => {
      const share = main[pieces.owners[piece]] === piece ? LEAST_MAIN_PIECE : LEAST_OTHER_PIECE;
      return pieces.sizes[piece] >= Math.min(share * meanSize, largest);
    };
    return absorbFragments(arena, pieces, kept, edges, arena.take(Float32Array, costs, edges.count));
  });
}
