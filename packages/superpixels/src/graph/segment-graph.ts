import type { EdgeWeight, Energy, LabelMap, Partition } from '@depthcut/core';
import { withArena } from '@depthcut/kernels';
import * as z from 'zod';
import { takeLabels } from '../components';
import { kernels } from '../kernels';
import { measureEnergy } from './energy';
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
    const { parents, stats, links } = forest;
    kernels().mergeSmall(parents, stats, links.from, links.to, links.count, options.minSize);
    const [sizes, heaviest] = [arena.allocate(graph.pixels), arena.allocate(graph.pixels)];
    const count = kernels().numberTrees(parents, stats, graph.pixels, sizes, heaviest);
    const segments = { width: image.width, height: image.height, count, labels: parents, sizes, heaviest };
    return { ...takeLabels(arena, segments), onFrame: true, energy: measureEnergy(arena, forest, segments, options.k) };
  });
}

/** Wang's energy, Σ Int(C) + Σ Dif(Cᵢ, Cⱼ) + Σ k/|C|, of any partition of the image into connected segments. */
export function graphEnergy(
  image: ColorImage,
  weight: EdgeWeight,
  map: LabelMap,
  options: GraphOptions = graphOptions.parse({}),
): Energy {
  const sizes = new Int32Array(map.count);
  for (const label of map.labels) sizes[label]++;
  return withArena((arena) => {
    // Nothing merges under this k, so every edge becomes a link.
    const forest = growForest(arena, weighEdges(arena, image, weight, options), -Infinity);
    const segments = {
      ...map,
      labels: arena.put(map.labels),
      sizes: arena.put(sizes),
      heaviest: arena.zeros(map.count),
    };
    return measureEnergy(arena, forest, segments, options.k);
  });
}
