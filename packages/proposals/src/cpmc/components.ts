import type { Superpixels } from '@depthcut/core';
import type { FlowGraph, NestedCuts } from './parametric-cut';

/** A connected part of a foreground. */
export interface Component {
  /** In view pixels. */
  readonly area: number;
  /** The mean capacity along its outline; 0 if it has none. */
  readonly cutRatio: number;
  /** Its superpixels. It may only be called until the next component is found. */
  members(): Int32Array;
}

const ABSENT = -1;

/**
 * Makes a function that reports the connected parts of nested foregrounds, each again whenever it has grown by the factor
 * `growth`. Parts are joined as the foreground grows, so all steps together cost as much as the last.
 */
export function componentFinder(
  { count, sizes, edges, adjacency }: Superpixels,
  { offsets, neighbour, capacities }: FlowGraph,
  growth: number,
): (cuts: NestedCuts, report: (component: Component) => void) => void {
  const parents = new Int32Array(count).fill(ABSENT);
  /** The members of a part form a ring. */
  const nextMember = new Int32Array(count);
  const [memberCounts, areas, reportedAreas, outlines] = [0, 1, 2, 3].map(() => new Int32Array(count));
  const cutCosts = new Float64Array(count);

  const rootOf = (node: number): number => {
    while (parents[node] !== node) node = parents[node] = parents[parents[node]];
    return node;
  };
  const unite = (first: number, second: number): number => {
    const kept = areas[first] >= areas[second] ? first : second;
    const lost = first + second - kept;
    const afterKept = nextMember[kept];
    nextMember[kept] = nextMember[lost];
    nextMember[lost] = afterKept;
    parents[lost] = kept;
    memberCounts[kept] += memberCounts[lost];
    areas[kept] += areas[lost];
    outlines[kept] += outlines[lost];
    cutCosts[kept] += cutCosts[lost];
    reportedAreas[kept] = Math.max(reportedAreas[kept], reportedAreas[lost]);
    return kept;
  };
  const add = (node: number): void => {
    parents[node] = nextMember[node] = node;
    memberCounts[node] = 1;
    areas[node] = sizes[node];
    reportedAreas[node] = outlines[node] = cutCosts[node] = 0;
    let root = node;
    for (let slot = offsets[node]; slot < offsets[node + 1]; slot++) {
      const sign = parents[neighbour[slot]] === ABSENT ? 1 : -1;
      outlines[root] += sign * edges.length[adjacency.edge[slot]];
      cutCosts[root] += sign * capacities[slot];
      if (sign < 0 && rootOf(neighbour[slot]) !== root) root = unite(root, rootOf(neighbour[slot]));
    }
  };
  const membersOf = (root: number): Int32Array => {
    const members = new Int32Array(memberCounts[root]);
    for (let index = 0, node = root; index < members.length; index++, node = nextMember[node]) members[index] = node;
    return members;
  };

  return ({ order, ends }, report) => {
    let added = 0;
    for (const end of ends) {
      for (let index = added; index < end; index++) add(order[index]);
      for (; added < end; added++) {
        const root = rootOf(order[added]);
        if (areas[root] < growth * reportedAreas[root] || areas[root] === reportedAreas[root]) continue;
        reportedAreas[root] = areas[root];
        const cutRatio = outlines[root] > 0 ? cutCosts[root] / outlines[root] : 0;
        report({ area: areas[root], cutRatio, members: () => membersOf(root) });
      }
    }
    for (const node of order) parents[node] = ABSENT;
  };
}
