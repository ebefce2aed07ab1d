import type { SuperpixelEdges } from '@depthcut/core/internal';
import { MinHeap } from '../min-heap';

/** Regions with sizes, and the borders between them. `Superpixels` is one. */
export interface RegionGraph {
  readonly count: number;
  readonly sizes: Int32Array;
  readonly edges: SuperpixelEdges;
}

/** Nodes below `leaves` are the graph's regions; merge m joins `first[m]` and `second[m]` into node `leaves + m`. */
export interface MergeTree {
  readonly leaves: number;
  readonly first: Int32Array;
  readonly second: Int32Array;
}

const NONE = -1;

/**
 * Joins, again and again, the two neighbours that cost least: the mean strength along their whole border, times the
 * smaller one's size to the power `sizePower` (0 or more).
 */
export function buildMergeTree(graph: RegionGraph, strength: Float32Array, sizePower = 0): MergeTree {
  const { count, edges } = graph;
  const sizes = Float64Array.from(graph.sizes);
  const sizeFactors = sizes.map((size) => size ** sizePower);
  const lengths = Float64Array.from(edges.length);
  const totals = lengths.map((length, edge) => length * strength[edge]);

  // Edge e has the ends 2e and 2e + 1. Each region chains its ends; an edge that is gone has length 0.
  const regionOfEnd = new Int32Array(2 * edges.count);
  const nextEnd = new Int32Array(2 * edges.count);
  const firstEnd = new Int32Array(count).fill(NONE);
  const degrees = new Int32Array(count);
  const attach = (end: number, region: number): void => {
    regionOfEnd[end] = region;
    nextEnd[end] = firstEnd[region];
    firstEnd[region] = end;
    degrees[region]++;
  };
  const findEdge = (region: number, other: number): number => {
    if (degrees[other] < degrees[region]) return findEdge(other, region);
    for (let end = firstEnd[region], previous = NONE; end !== NONE; end = nextEnd[end]) {
      if (lengths[end >> 1] > 0) {
        if (regionOfEnd[end ^ 1] === other) return end >> 1;
        previous = end;
      } else if (previous === NONE) firstEnd[region] = nextEnd[end];
      else nextEnd[previous] = nextEnd[end];
    }
    return NONE;
  };

  const queue = new MinHeap(edges.count);
  const costOf = (edge: number): number =>
    (totals[edge] / lengths[edge]) *
    Math.min(sizeFactors[regionOfEnd[2 * edge]], sizeFactors[regionOfEnd[2 * edge + 1]]);
  const drop = (edge: number): void => {
    lengths[edge] = 0;
    degrees[regionOfEnd[2 * edge]]--;
    degrees[regionOfEnd[2 * edge + 1]]--;
    queue.remove(edge);
  };
  const absorb = (kept: number, lost: number): void => {
    sizes[kept] += sizes[lost];
    sizeFactors[kept] = sizes[kept] ** sizePower;
    for (let end = firstEnd[lost], following; end !== NONE; end = following) {
      following = nextEnd[end];
      const edge = end >> 1;
      if (lengths[edge] === 0) continue;
      const twin = findEdge(kept, regionOfEnd[end ^ 1]);
      if (twin === NONE) attach(end, kept);
      else {
        totals[twin] += totals[edge];
        lengths[twin] += lengths[edge];
        drop(edge);
        queue.set(twin, costOf(twin));
      }
    }
  };

  for (let edge = 0; edge < edges.count; edge++) {
    attach(2 * edge, edges.first[edge]);
    attach(2 * edge + 1, edges.second[edge]);
    queue.set(edge, costOf(edge));
  }

  const nodeOfRegion = new Int32Array(count).map((_, region) => region);
  const [first, second] = [new Int32Array(count), new Int32Array(count)];
  let merges = 0;
  while (queue.size > 0) {
    const edge = queue.top;
    const cost = costOf(edge);
    // Growth only raises costs, so a key is brought up to date when it comes to the top.
    if (cost > queue.keys[edge]) {
      queue.set(edge, cost);
      continue;
    }
    const keptEnd = degrees[regionOfEnd[2 * edge]] >= degrees[regionOfEnd[2 * edge + 1]] ? 2 * edge : 2 * edge + 1;
    const kept = regionOfEnd[keptEnd];
    const lost = regionOfEnd[keptEnd ^ 1];
    first[merges] = nodeOfRegion[kept];
    second[merges] = nodeOfRegion[lost];
    nodeOfRegion[kept] = count + merges++;
    drop(edge);
    absorb(kept, lost);
  }
  return {
    leaves: count,
    first: first.slice(0, merges),
    second: second.slice(0, merges),
  };
}
