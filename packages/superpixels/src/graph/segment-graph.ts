import type { EdgeWeight, Energy, LabelMap, Partition } from '@depthcut/core';
import { withArena } from '@depthcut/kernels';
import * as z from 'zod';
import { takeLabels } from '../components';
import { kernels } from '../kernels';
import { energyOver, takeSortedEdges } from './energy';
import { growForest } from './forest';
import { weighEdges, type ColorImage } from './pixel-graph';

export const graphOptions = z.strictObject({
  k: z
    .number()
    .min(0)
    .max(1e9)
    .default(300)
    .describe('The scale, on the 0–255 colour scale. Larger gives larger segments.'),
  minSize: z
    .int()
    .min(1)
    .max(2 ** 30)
    .default(50)
    .describe('Segments with fewer pixels of the frame join a neighbour.'),
  blur: z
    .number()
    .min(0)
    .max(20)
    .default(0.8)
    .describe('The σ, in pixels, of the Gaussian that smooths the colours first.'),
  connectivity: z.literal([4, 8]).default(8).describe('How many neighbours a pixel has.'),
});

export type GraphOptions = z.output<typeof graphOptions>;

/** Felzenszwalb and Huttenlocher's segmentation (2004), at the image's own size. Ids are in reading order. */
export function segmentGraph(
  image: ColorImage,
  weight: EdgeWeight,
  options: GraphOptions = graphOptions.parse({}),
): Required<Partition> {
  return withArena((arena) => {
    const graph = weighEdges(arena, image, weight, options);
    const forest = growForest(arena, graph, options.k);
    kernels().mergeSmall(forest.parents, forest.stats, forest.steps, forest.met, forest.metCount, options.minSize);
    const count = kernels().numberTrees(forest.parents, graph.pixels);
    const map = takeLabels(arena, { ...image, count, labels: forest.parents });
    const edges = takeSortedEdges(arena, forest, graph.steps);
    return { ...map, onFrame: true, energy: () => energyOver(edges, map, options.k) };
  });
}

/** Wang's energy, Σ Int(C) + Σ Dif(Cᵢ, Cⱼ) + Σ k/|C|, of any partition of the image into connected segments. */
export function graphEnergy(
  image: ColorImage,
  weight: EdgeWeight,
  map: LabelMap,
  options: GraphOptions = graphOptions.parse({}),
): Energy {
  const edges = withArena((arena) => {
    const graph = weighEdges(arena, image, weight, options);
    // Nothing merges under this k, so every edge is met.
    return takeSortedEdges(arena, growForest(arena, graph, -Infinity), graph.steps);
  });
  return energyOver(edges, map, options.k);
}
