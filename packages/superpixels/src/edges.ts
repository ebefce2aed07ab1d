import type { Size } from '@depthcut/core/internal';
import type { Address, Arena } from '@depthcut/kernels/internal';
import { kernels } from './kernels';

/** A label map in the arena. */
export interface ArenaLabels extends Size {
  readonly labels: Address;
  readonly count: number;
}

/** The arrays of core's `Crossings` and `SuperpixelEdges`, in the arena. */
export interface ArenaEdges {
  readonly crossings: { readonly count: number; readonly from: Address; readonly to: Address; readonly edge: Address };
  readonly count: number;
  readonly first: Address;
  readonly second: Address;
  readonly length: Address;
}

/** Groups pairs of pixels by their two labels. Edges are numbered in the order of their first crossings. */
export function groupCrossings(
  arena: Arena,
  map: Omit<ArenaLabels, keyof Size>,
  { from, to, count: crossings }: Omit<ArenaEdges['crossings'], 'edge'>,
): ArenaEdges {
  const most = Math.min(crossings, map.count ** 2);
  const [edge, first, second, length] = [crossings, most, most, most].map((size) => arena.allocate(size));
  const slotBits = Math.ceil(Math.log2(1.25 * most + 2));
  const slots = arena.zeros(2 ** slotBits);
  const count = kernels().numberEdges(map.labels, from, to, crossings, edge, first, second, length, slots, slotBits);
  return { crossings: { count: crossings, from, to, edge }, count, first, second, length };
}

export function findEdges(arena: Arena, map: ArenaLabels): ArenaEdges {
  const { labels, width, height } = map;
  const [from, to] = [arena.allocate(2 * width * height), arena.allocate(2 * width * height)];
  return groupCrossings(arena, map, { from, to, count: kernels().listCrossings(labels, width, height, from, to) });
}
