import type { Address, Arena } from '@depthcut/kernels/internal';
import { kernels } from '../kernels';
import { EDGE_BYTES, filledBands } from './bands';
import { piecesOfBand } from './crowded-band';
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

/** The most edges to sort at a time, since that takes two copies of them. */
function sortingRoom({ pixels }: PixelGraph): number {
  return Math.max(2 ** 22, Math.ceil(pixels / 2));
}

/**
 * Takes the edges by rising weight, and merges by Felzenszwalb and Huttenlocher's rule. The order is exact, but the
 * edges are sorted a band of weights at a time, after dropping those that lie inside a tree by then: about half of them.
 */
export function growForest(arena: Arena, graph: PixelGraph, k: number, maxRoom = sortingRoom(graph)): Forest {
  const { pixels, bands } = graph;
  // One pixel by itself has no edge to give it a tree, so the lone pixels' tree is its own.
  const lone = pixels > 1 ? pixels : 0;
  const filled = filledBands(bands);
  const room = Math.min(maxRoom, Math.max(0, ...filled.map(({ capacity }) => capacity)));
  // What is sure to be filled comes first, on the pages that the weighing has touched already.
  const treeOf = arena.allocate(pixels);
  const [edges, spare] = [arena.allocate(room, EDGE_BYTES), arena.allocate(room, EDGE_BYTES)];
  const [parents, records] = [arena.allocate(lone + 1), arena.allocate(lone + 1, RECORD_BYTES)];
  const [from, to, weights] = Array.from({ length: 3 }, () => arena.allocate(graph.steps.length * pixels));
  const [steps, counters, counts] = [arena.put(graph.steps), arena.allocate(RADIX_COUNTERS), arena.zeros(2)];
  const state = [counts, arena.zeros(2 * REFUSAL_SLOTS), arena.allocate(SCREENING_WORDS)] as const;
  arena.view(Int32Array, treeOf, pixels).fill(lone);
  kernels().plantTree(parents, records, lone, k);

  for (const { band, capacity } of filled) {
    const pieces =
      capacity > room
        ? piecesOfBand(bands, band, edges, room)
        : [kernels().collectEdges(bands.entries, band, bands.pool, steps, treeOf, parents, lone, edges)];
    for (const count of pieces) {
      kernels().sortEdges(edges, spare, count, counters);
      kernels().mergeEdges(edges, count, steps, treeOf, parents, records, lone, k, from, to, weights, ...state);
    }
  }
  const [trees, count] = arena.view(Int32Array, counts, 2);
  return { treeOf, trees: Math.max(trees, 1), parents, records, links: { from, to, weights, count } };
}
