import type { Size } from '@depthcut/core';
import type { Address, Arena } from '@depthcut/kernels';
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

export function findEdges(arena: Arena, { labels, width, height, count: labelCount }: ArenaLabels): ArenaEdges {
  const [from, to] = [arena.allocate(2 * width * height), arena.allocate(2 * width * height)];
  const crossings = kernels().listCrossings(labels, width, height, from, to);
  const most = Math.min(crossings, labelCount ** 2);
  const [edge, first, second, length] = [crossings, most, most, most].map((size) => arena.allocate(size));
  const slotBits = Math.ceil(Math.log2(1.25 * most + 2));
  const slots = arena.zeros(2 ** slotBits);
  const count = kernels().numberEdges(labels, from, to, crossings, edge, first, second, length, slots, slotBits);
  return { crossings: { count: crossings, from, to, edge }, count, first, second, length };
}
