import { withArena, type Address, type Arena } from '@depthcut/kernels';
import { kernels } from '../kernels';
import { RUN_LENGTH, type PixelGraph } from './pixel-graph';

/** What the merging leaves, in the arena. The layout is in the kernels. */
export interface Forest {
  readonly parents: Address;
  readonly stats: Address;
  readonly steps: Address;
  /** In rising order, every edge whose ends lay in different trees when its turn came. */
  readonly met: Address;
  readonly metCount: number;
}

export const EDGE_BYTES = 8;
const INFINITY_BITS = 0x7f800000;
const RADIX_COUNTERS = 4096;
/** The shares of all edges at which one band of weights ends and the next begins. */
const BAND_ENDS = [0.04, 0.1, 0.17, 0.25, 0.35, 0.47, 0.62, 0.8];
const SAMPLES = 1024;
/** A prime, so that the samples fall on all columns. */
const SAMPLE_STRIDE = 7919;

/** The bits of the weights that part the bands. A value that many edges share gets a band of its own. */
function bandLimits(arena: Arena, { pixels, weights }: PixelGraph): number[] {
  const planes = weights.map((address) => arena.view(Int32Array, address, pixels));
  const sample = new Int32Array(SAMPLES)
    .map((_, index) => Math.max(planes[index % planes.length][(index * SAMPLE_STRIDE) % pixels], 0))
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
 * edges are sorted a band of weights at a time, after dropping those that lie inside a tree by then: most of them.
 */
export function growForest(arena: Arena, graph: PixelGraph, k: number): Forest {
  const { pixels } = graph;
  const [parents, stats, steps] = [arena.allocate(pixels), arena.allocate(2 * pixels), arena.put(graph.steps)];
  const met = arena.allocate(graph.steps.length * pixels, EDGE_BYTES);
  let metCount = 0;
  kernels().plantForest(parents, stats, pixels, k);

  withArena((scratch) => {
    const band = scratch.allocate(pixels + RUN_LENGTH, EDGE_BYTES);
    const spare = scratch.allocate(pixels + RUN_LENGTH, EDGE_BYTES);
    const counters = scratch.allocate(RADIX_COUNTERS);

    const merge = (count: number, low: number, high: number): void => {
      const sorted = kernels().sortEdges(band, spare, count, low, high, counters);
      metCount = kernels().mergeEdges(parents, stats, steps, sorted, count, k, met, metCount);
      kernels().flattenForest(parents, pixels);
    };

    const takeBand = (low: number, high: number): void => {
      let count = 0;
      for (const [direction, step] of graph.steps.entries()) {
        for (let first = 0; first < pixels - step; first += RUN_LENGTH) {
          const end = Math.min(first + RUN_LENGTH, pixels - step);
          count = kernels().collectEdges(
            graph.weights[direction],
            parents,
            direction,
            step,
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
      }
      merge(count, low, high);
    };

    const limits = bandLimits(scratch, graph);
    limits.slice(1).forEach((high, index) => takeBand(limits[index], high));
  });
  return { parents, stats, steps, met, metCount };
}
