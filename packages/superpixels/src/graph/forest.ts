import { withArena, type Address, type Arena } from '@depthcut/kernels';
import { kernels } from '../kernels';
import { RUN_LENGTH, type PixelGraph } from './pixel-graph';

/** What the merging leaves, in the arena. The kernels explain the layout, and what a link is. */
export interface Forest {
  readonly parents: Address;
  readonly stats: Address;
  /** In rising order of weight. */
  readonly links: { readonly from: Address; readonly to: Address; readonly weights: Address; readonly count: number };
}

const EDGE_BYTES = 8;
const INFINITY_BITS = 0x7f800000;
const RADIX_COUNTERS = 4096;
/** The shares of all edges at which one band of weights ends and the next begins. */
const BAND_ENDS = [0.08, 0.17, 0.27, 0.39, 0.54, 0.71, 0.86];
const SAMPLES = 1024;
/** A prime, so that the samples fall on all columns. */
const SAMPLE_STRIDE = 7919;

/** The bits of the weights that part the bands. A value that many edges share gets a band of its own. */
function bandLimits(arena: Arena, { pixels, steps, weights, stride }: PixelGraph): number[] {
  const bits = arena.view(Int32Array, weights, steps.length * stride);
  const sample = new Int32Array(SAMPLES)
    .map((_, index) => Math.max(bits[(index % steps.length) * stride + ((index * SAMPLE_STRIDE) % pixels)], 0))
    .sort();
  const limits = BAND_ENDS.flatMap((share) => {
    const rank = Math.floor(share * SAMPLES);
    const common = sample[rank] === sample[Math.floor(rank - BAND_ENDS[0] * SAMPLES + 1)];
    return common ? [sample[rank], sample[rank] + 1] : [sample[rank]];
  });
  return [...new Set([0, ...limits, INFINITY_BITS])];
}

/**
 * Takes the edges by rising weight, and merges by Felzenszwalb and Huttenlocher's rule. The order is exact, but the
 * edges are sorted a band of weights at a time, after dropping those that lie inside a tree by then: about half of them.
 */
export function growForest(arena: Arena, graph: PixelGraph, k: number): Forest {
  const { pixels, stride } = graph;
  const directions = graph.steps.length;
  const [parents, stats] = [arena.allocate(stride + Math.max(...graph.steps)), arena.allocate(2 * pixels)];
  const [from, to, weights] = Array.from({ length: 3 }, () => arena.allocate(directions * pixels));
  let links = 0;
  kernels().plantForest(parents, stats, pixels, k);

  withArena((scratch) => {
    const [band, spare] = Array.from({ length: 2 }, () =>
      scratch.allocate(pixels + directions * RUN_LENGTH, EDGE_BYTES),
    );
    const [steps, counters] = [scratch.put(graph.steps), scratch.allocate(RADIX_COUNTERS)];

    const merge = (count: number, low: number, high: number): void => {
      const sorted = kernels().sortEdges(band, spare, count, low, high, counters);
      links = kernels().mergeEdges(parents, stats, steps, sorted, count, k, from, to, weights, links);
      kernels().flattenForest(parents, pixels);
    };

    const takeBand = (low: number, high: number): void => {
      let count = 0;
      for (let first = 0; first < pixels; first += RUN_LENGTH) {
        const end = Math.min(first + RUN_LENGTH, pixels);
        count = kernels().collectEdges(
          graph.weights,
          stride,
          parents,
          steps,
          directions,
          first,
          end,
          low,
          high,
          band,
          count,
        );
        if (count <= pixels) continue;
        // The band is full. Edges of one weight are in order already; any others are taken in two halves.
        if (high - low > 1) {
          const middle = (low + high) >>> 1;
          takeBand(low, middle);
          return takeBand(middle, high);
        }
        merge(count, low, high);
        count = 0;
      }
      merge(count, low, high);
    };

    const limits = bandLimits(scratch, graph);
    limits.slice(1).forEach((high, index) => takeBand(limits[index], high));
  });
  return { parents, stats, links: { from, to, weights, count: links } };
}
