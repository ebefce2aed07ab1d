import { createRandom, type Superpixels } from '@depthcut/core';
import type { FlowGraph, NestedCuts } from './parametric-cut';

const ABSENT = -1;

/** A part is reported again when its area has grown by this factor. */
const GROWTH = 1.05;

/**
 * The connected parts of a growing foreground, each known by its root superpixel. Parts are joined as they meet, so all
 * steps of a sweep together cost as much as the last.
 */
export class Components {
  /** By root, in view pixels. */
  readonly areas: Int32Array;
  /** By root: a sum of random numbers, one for each member, by which the same part is known when it is found again. */
  readonly fingerprints: Float64Array;
  private readonly tokens: Float64Array;
  private readonly parents: Int32Array;
  /** The members of a part form a ring. */
  private readonly nextMember: Int32Array;
  private readonly reportedAreas: Int32Array;
  private readonly outlines: Int32Array;
  private readonly cutCosts: Float64Array;

  constructor(
    private readonly superpixels: Superpixels,
    private readonly graph: FlowGraph,
  ) {
    const { count } = superpixels;
    const random = createRandom('components');
    this.tokens = new Float64Array(count).map(() => random.below(2 ** 32));
    this.parents = new Int32Array(count).fill(ABSENT);
    this.areas = new Int32Array(count);
    this.fingerprints = new Float64Array(count);
    this.nextMember = new Int32Array(count);
    this.reportedAreas = new Int32Array(count);
    this.outlines = new Int32Array(count);
    this.cutCosts = new Float64Array(count);
  }

  /** Calls `report` with each part of each foreground that is new or has grown. A root holds only during that call. */
  sweep({ order, ends }: NestedCuts, report: (root: number) => void): void {
    const { areas, reportedAreas } = this;
    let added = 0;
    for (const end of ends) {
      for (let index = added; index < end; index++) this.add(order[index]);
      for (; added < end; added++) {
        const root = this.rootOf(order[added]);
        if (areas[root] < GROWTH * reportedAreas[root]) continue;
        reportedAreas[root] = areas[root];
        report(root);
      }
    }
    for (let index = 0; index < order.length; index++) this.parents[order[index]] = ABSENT;
  }

  /** The mean capacity along a part's outline; 0 if it has none. */
  cutRatio(root: number): number {
    return this.outlines[root] > 0 ? this.cutCosts[root] / this.outlines[root] : 0;
  }

  forEachMember(root: number, visit: (superpixel: number) => void): void {
    visit(root);
    for (let node = this.nextMember[root]; node !== root; node = this.nextMember[node]) visit(node);
  }

  private rootOf(node: number): number {
    const { parents } = this;
    while (parents[node] !== node) node = parents[node] = parents[parents[node]];
    return node;
  }

  private add(node: number): void {
    const { offsets, neighbour, capacities } = this.graph;
    const { sizes, edges, adjacency } = this.superpixels;
    this.parents[node] = this.nextMember[node] = node;
    this.areas[node] = sizes[node];
    this.fingerprints[node] = this.tokens[node];
    this.reportedAreas[node] = this.outlines[node] = this.cutCosts[node] = 0;
    let root = node;
    for (let slot = offsets[node]; slot < offsets[node + 1]; slot++) {
      const sign = this.parents[neighbour[slot]] === ABSENT ? 1 : -1;
      this.outlines[root] += sign * edges.length[adjacency.edge[slot]];
      this.cutCosts[root] += sign * capacities[slot];
      if (sign < 0) root = this.unite(root, this.rootOf(neighbour[slot]));
    }
  }

  private unite(first: number, second: number): number {
    if (first === second) return first;
    const kept = this.areas[first] >= this.areas[second] ? first : second;
    const lost = first + second - kept;
    const afterKept = this.nextMember[kept];
    this.nextMember[kept] = this.nextMember[lost];
    this.nextMember[lost] = afterKept;
    this.parents[lost] = kept;
    this.areas[kept] += this.areas[lost];
    this.fingerprints[kept] += this.fingerprints[lost];
    this.outlines[kept] += this.outlines[lost];
    this.cutCosts[kept] += this.cutCosts[lost];
    this.reportedAreas[kept] = Math.max(this.reportedAreas[kept], this.reportedAreas[lost]);
    return kept;
  }
}
