import type { Adjacency, LabelMap, SuperpixelEdges, Superpixels } from '@depthcut/core/internal';
import { withArena } from '@depthcut/kernels';
import { findEdges } from './edges';

function adjacencyOf({ count, first, second }: SuperpixelEdges, superpixels: number): Adjacency {
  const offsets = new Int32Array(superpixels + 1);
  for (let edge = 0; edge < count; edge++) {
    offsets[first[edge] + 1]++;
    offsets[second[edge] + 1]++;
  }
  for (let superpixel = 0; superpixel < superpixels; superpixel++) offsets[superpixel + 1] += offsets[superpixel];

  const next = offsets.slice();
  const adjacency = { offsets, neighbour: new Int32Array(2 * count), edge: new Int32Array(2 * count) };
  const link = (from: number, to: number, edge: number): void => {
    adjacency.neighbour[next[from]] = to;
    adjacency.edge[next[from]++] = edge;
  };
  for (let edge = 0; edge < count; edge++) {
    link(first[edge], second[edge], edge);
    link(second[edge], first[edge], edge);
  }
  return adjacency;
}

/** The map with its unused ids closed up, in their order, and the size of each that is left. */
function dropUnusedIds(map: LabelMap): LabelMap & Pick<Superpixels, 'sizes'> {
  const { width, height, labels } = map;
  const sizes = new Int32Array(map.count);
  for (let pixel = 0; pixel < labels.length; pixel++) sizes[labels[pixel]]++;
  if (!sizes.includes(0)) return { width, height, count: map.count, labels, sizes };
  let count = 0;
  const ids = sizes.map((size) => (size > 0 ? count++ : -1));
  return { width, height, count, labels: labels.map((label) => ids[label]), sizes: sizes.filter((size) => size > 0) };
}

/** A label map with its sizes, edges, crossings and adjacency. */
export function buildSuperpixels(map: LabelMap): Superpixels {
  const used = dropUnusedIds(map);
  return withArena((arena) => {
    const { count, first, second, length, crossings } = findEdges(arena, { ...used, labels: arena.put(used.labels) });
    const perEdge = (address: number): Int32Array => arena.take(Int32Array, address, count);
    const perCrossing = (address: number): Int32Array => arena.take(Int32Array, address, crossings.count);
    const edges = { count, first: perEdge(first), second: perEdge(second), length: perEdge(length) };
    return {
      ...used,
      edges,
      crossings: {
        count: crossings.count,
        from: perCrossing(crossings.from),
        to: perCrossing(crossings.to),
        edge: perCrossing(crossings.edge),
      },
      adjacency: adjacencyOf(edges, used.count),
    };
  });
}
