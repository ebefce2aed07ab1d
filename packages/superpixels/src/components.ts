import type { LabelMap, Size } from '@depthcut/core/internal';
import { withArena, type Address, type Arena } from '@depthcut/kernels/internal';
import type { ArenaEdges, ArenaLabels } from './edges';
import { kernels } from './kernels';

/** The connected areas of a label map, numbered in reading order. */
export interface Components extends ArenaLabels {
  readonly sizes: Int32Array;
  /** The label that each had. */
  readonly owners: Int32Array;
}

export function findComponents(
  arena: Arena,
  source: Address,
  { width, height }: Size,
  connectivity: 4 | 8,
): Components {
  const labels = arena.allocate(width * height);
  return withArena((scratch) => {
    const [sizes, owners, starts, parents] = Array.from({ length: 4 }, () => scratch.allocate(width * height + 1));
    const reach = connectivity === 8 ? 1 : 0;
    const count = kernels().labelComponents(source, width, height, reach, labels, sizes, owners, starts, parents);
    return {
      width,
      height,
      labels,
      count,
      sizes: scratch.take(Int32Array, sizes, count),
      owners: scratch.take(Int32Array, owners, count),
    };
  });
}

export function takeLabels(arena: Arena, { width, height, count, labels }: ArenaLabels): LabelMap {
  return { width, height, count, labels: arena.take(Int32Array, labels, width * height) };
}

/** Gives every connected area of one label an id of its own. */
export function splitComponents(map: Size & Pick<LabelMap, 'labels'>, connectivity: 4 | 8 = 4): LabelMap {
  return withArena((arena) => takeLabels(arena, findComponents(arena, arena.put(map.labels), map, connectivity)));
}

/** For each label below `labelCount`, its largest component, or −1 if it has none. */
export function largestComponents({ count, sizes, owners }: Components, labelCount: number): Int32Array {
  const largest = new Int32Array(labelCount).fill(-1);
  for (let component = 0; component < count; component++) {
    const rival = largest[owners[component]];
    if (rival < 0 || sizes[component] > sizes[rival]) largest[owners[component]] = component;
  }
  return largest;
}

/**
 * Joins every component that is not `kept` to the neighbour across its cheapest edge, working outwards from the kept
 * ones, of which there must be one. `costs` has a value per edge.
 */
export function absorbFragments(
  arena: Arena,
  components: Components,
  kept: (component: number) => boolean,
  edges: ArenaEdges,
  costs: Float32Array,
): LabelMap {
  const first = arena.view(Int32Array, edges.first, edges.count);
  const second = arena.view(Int32Array, edges.second, edges.count);
  const ids = new Int32Array(components.count);
  let count = 0;
  for (let component = 0; component < ids.length; component++) ids[component] = kept(component) ? count++ : -1;

  const chosen = ids.slice();
  const least = new Float32Array(ids.length).fill(Infinity);
  while (ids.includes(-1)) {
    for (let edge = 0; edge < edges.count; edge++) {
      const fragment = ids[first[edge]] < 0 ? first[edge] : second[edge];
      const host = ids[first[edge] + second[edge] - fragment];
      if (ids[fragment] >= 0 || host < 0 || costs[edge] >= least[fragment]) continue;
      least[fragment] = costs[edge];
      chosen[fragment] = host;
    }
    ids.set(chosen);
  }
  kernels().relabel(components.labels, components.width * components.height, arena.put(ids));
  return takeLabels(arena, { ...components, count });
}
