import type { EdgeWeight, Energy, LabelMap, Partition } from '@depthcut/core/internal';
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
    const { treeOf, parents, records, trees, links } = forest;
    kernels().mergeSmall(parents, records, links.from, links.to, links.count, options.minSize);
    const [ofTree, sizes, heaviest] = Array.from({ length: 3 }, () => arena.allocate(trees));
    const count = kernels().numberSegments(treeOf, graph.pixels, parents, records, trees, ofTree, sizes, heaviest);
    return {
      ...takeLabels(arena, { width: image.width, height: image.height, count, labels: treeOf }),
      onFrame: true,
      energy: measureEnergy(arena, forest, { count, ofTree, sizes, heaviest }, options.k),
    };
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
    // Nothing merges under this k, so every pixel is a tree and every edge a link.
    const forest = growForest(arena, weighEdges(arena, image, weight, options), -Infinity);
    const ofTree = new Int32Array(forest.trees);
    arena.view(Int32Array, forest.treeOf, map.labels.length).forEach((tree, pixel) => {
      ofTree[tree] = map.labels[pixel];
    });
    const segments = {
      count: map.count,
      ofTree: arena.put(ofTree),
      sizes: arena.put(sizes),
      heaviest: arena.zeros(map.count),
    };
    return measureEnergy(arena, forest, segments, options.k);
  });
}
