import { withArena, type Address, type Arena } from '@depthcut/kernels';
import { kernels } from '../kernels';
import { EDGE_BYTES, filledBands } from './bands';
import type { PixelGraph } from './pixel-graph';

/** What the merging leaves, in the arena. The kernels explain the layout, and what a link is. */
export interface Forest {
  readonly treeOf: Address;
  readonly trees: number;
  readonly parents: Address;
  readonly records: Address;
  /** In rising order of weight. */
  readonly links: { readonly from: Address; readonly to: Address; readonly weights: Address; readonly count: number };
}

const RECORD_BYTES = 12;
const RADIX_COUNTERS = 3072;
const REFUSAL_SLOTS = 4096;
const SCREENING_WORDS = 1024;

/**
 * Takes the edges by rising weight, and merges by Felzenszwalb and Huttenlocher's rule. The order is exact, but the
 * edges are sorted a band of weights at a time, after dropping those that lie inside a tree by then: about half of them.
 */
export function growForest(arena: Arena, graph: PixelGraph, k: number): Forest {
  const { pixels, bands } = graph;
  // One pixel by itself has no edge to give it a tree, so the lone pixels' tree is its own.
  const lone = pixels > 1 ? pixels : 0;
  const [treeOf, parents] = [arena.allocate(pixels), arena.allocate(lone + 1)];
  const records = arena.allocate(lone + 1, RECORD_BYTES);
  const [from, to, weights] = Array.from({ length: 3 }, () => arena.allocate(graph.steps.length * pixels));
  const counts = arena.zeros(2);
  arena.view(Int32Array, treeOf, pixels).fill(lone);
  kernels().plantTree(parents, records, lone, k);

  withArena((scratch) => {
    const filled = filledBands(bands);
    const most = Math.max(0, ...filled.map(({ capacity }) => capacity));
    const [edges, spare] = [scratch.allocate(most, EDGE_BYTES), scratch.allocate(most, EDGE_BYTES)];
    const [steps, counters] = [scratch.put(graph.steps), scratch.allocate(RADIX_COUNTERS)];
    const state = [counts, scratch.zeros(2 * REFUSAL_SLOTS), scratch.allocate(SCREENING_WORDS)] as const;
    for (const { band } of filled) {
      const count = kernels().collectEdges(bands.entries, band, bands.pool, steps, treeOf, parents, lone, edges);
      kernels().sortEdges(edges, spare, count, counters);
      kernels().mergeEdges(edges, count, steps, treeOf, parents, records, lone, k, from, to, weights, ...state);
    }
  });
  const [trees, count] = arena.view(Int32Array, counts, 2);
  return { treeOf, trees: Math.max(trees, 1), parents, records, links: { from, to, weights, count } };
}
