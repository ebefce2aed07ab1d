import type { Energy } from '@depthcut/core';
import type { Address, Arena } from '@depthcut/kernels';
import { groupCrossings, type ArenaLabels } from '../edges';
import { kernels } from '../kernels';
import type { Forest } from './forest';

export interface Segments extends ArenaLabels {
  readonly sizes: Address;
  /** Per segment, the heaviest edge of its spanning tree that is not among the forest's links. */
  readonly heaviest: Address;
}

/** The energy of segments that are unions of the forest's trees. Uses up the forest's stats and links. */
export function measureEnergy(arena: Arena, { stats, links }: Forest, segments: Segments, k: number): Energy {
  const { from, to, weights } = links;
  const count = kernels().spanSegments(stats, from, to, weights, links.count, segments.labels, segments.heaviest);
  const pairOf = arena.view(Int32Array, groupCrossings(arena, segments, { from, to, count }).crossings.edge, count);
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
