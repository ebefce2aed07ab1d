import type { Energy, LabelMap } from '@depthcut/core';
import { withArena, type Arena } from '@depthcut/kernels';
import { groupCrossings } from '../edges';
import { kernels } from '../kernels';
import { EDGE_BYTES, type Forest } from './forest';

/** A forest's `met` edges, copied out of the arena. */
export interface SortedEdges {
  readonly steps: Int32Array;
  readonly bytes: Uint8Array;
}

export function takeSortedEdges(arena: Arena, { met, metCount }: Forest, steps: Int32Array): SortedEdges {
  return { steps, bytes: arena.take(Uint8Array, met, metCount * EDGE_BYTES) };
}

/** `edges` may leave out any edge that closes a cycle of earlier ones within a segment, since it is in no tree. */
export function energyOver(edges: SortedEdges, map: LabelMap, k: number): Energy {
  const pixels = map.labels.length;
  const count = edges.bytes.length / EDGE_BYTES;
  const sizes = new Int32Array(map.count);
  for (let pixel = 0; pixel < pixels; pixel++) sizes[map.labels[pixel]]++;
  const scale = sizes.reduce((sum, size) => sum + k / size, 0);

  return withArena((arena) => {
    const [parents, labels, heaviest] = [arena.allocate(pixels), arena.put(map.labels), arena.zeros(map.count)];
    const [from, to, weights] = [count, count, count].map((size) => arena.allocate(size));
    kernels().plantForest(parents, arena.allocate(2 * pixels), pixels, k);
    const crossings = kernels().spanSegments(
      parents,
      arena.put(edges.steps),
      arena.put(edges.bytes),
      count,
      labels,
      heaviest,
      from,
      to,
      weights,
    );
    const grouped = groupCrossings(arena, { ...map, labels }, { from, to, count: crossings });

    const pairOf = arena.view(Int32Array, grouped.crossings.edge, crossings);
    const weightOf = arena.view(Float32Array, weights, crossings);
    let between = 0;
    // Pairs are numbered as they first appear, which is by their lightest edge.
    for (let crossing = 0, pair = 0; crossing < crossings; crossing++) {
      if (pairOf[crossing] !== pair) continue;
      between += weightOf[crossing];
      pair++;
    }
    const internal = arena.view(Float32Array, heaviest, map.count).reduce((sum, weight) => sum + weight, 0);
    return { total: internal + between + scale, internal, between, scale };
  });
}
