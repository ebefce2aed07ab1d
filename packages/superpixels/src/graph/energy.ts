import type { Energy } from '@depthcut/core/internal';
import type { Address, Arena } from '@depthcut/kernels/internal';
import { groupCrossings } from '../edges';
import { kernels } from '../kernels';
import type { Forest } from './forest';

export interface Segments {
  readonly count: number;
  /** Per tree of the forest. */
  readonly ofTree: Address;
  readonly sizes: Address;
  /** Per segment, the heaviest edge of its spanning tree that is not among the forest's links. */
  readonly heaviest: Address;
}

/** The energy of segments that are unions of the forest's trees. Uses up the forest's parents and links. */
export function measureEnergy(arena: Arena, { parents, links }: Forest, segments: Segments, k: number): Energy {
  const { from, to, weights } = links;
  const count = kernels().spanSegments(parents, from, to, weights, links.count, segments.ofTree, segments.heaviest);
  const pairs = groupCrossings(arena, { labels: segments.ofTree, count: segments.count }, { from, to, count });
  const pairOf = arena.view(Int32Array, pairs.crossings.edge, count);
  const weightOf = arena.view(Float32Array, weights, count);
  let between = 0;
  // Pairs are numbered as they first appear, which is by their lightest edge.
  for (let link = 0, pair = 0; link < count; link++) {
    if (pairOf[link] !== pair) continue;
    between += weightOf[link];
    pair++;
  }
  const internal = arena.view(Float32Array, segments.heaviest, segments.count).reduce((sum, weight) => sum + weight, 0);
  const scale = arena.view(Int32Array, segments.sizes, segments.count).reduce((sum, size) => sum + k / size, 0);
  return { total: internal + between + scale, internal, between, scale };
}
