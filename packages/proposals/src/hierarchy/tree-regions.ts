import { addToRegion, createRegionSet, joinRegions, type RegionSet } from '@depthcut/core/internal';
import { coarsen, type CoarseGraph } from '../merging/coarsen';
import { buildMergeTree, type MergeTree, type RegionGraph } from '../merging/merge-tree';
import { highest } from '../highest';

export interface HierarchyOptions {
  /** One tree for each. */
  readonly sizePowers: readonly number[];
  /** Regions are taken once no more than this many are left. */
  readonly finest: number;
  /** When this many regions are left, neighbours are also joined in pairs. */
  readonly pairsAt: readonly number[];
  /** Pairs to take there, per region. */
  readonly pairShare: number;
}

function unite(target: RegionSet, row: number, { words, bits }: RegionSet, first: number, second: number): void {
  for (let word = 0; word < words; word++) {
    target.bits[row * words + word] = bits[first * words + word] | bits[second * words + word];
  }
}

/** A row per node: the leaves of the tree, each a set of superpixels, and then its merges. */
function nodeRegions({ leaves, first, second }: MergeTree, leafOfSuperpixel: Int32Array): RegionSet {
  const nodes = createRegionSet(leaves + first.length, leafOfSuperpixel.length);
  leafOfSuperpixel.forEach((leaf, superpixel) => addToRegion(nodes, leaf, superpixel));
  for (let merge = 0; merge < first.length; merge++) unite(nodes, leaves + merge, nodes, first[merge], second[merge]);
  return nodes;
}

/** Unions of two neighbours: those with a weak border, and with even sizes, since they differ most from either part. */
function pairRegions({ edges, sizes, strength, nodes }: CoarseGraph, all: RegionSet, wanted: number): RegionSet {
  const merits = strength.map((mean, edge) => {
    const [first, second] = [sizes[edges.first[edge]], sizes[edges.second[edge]]];
    return -mean * Math.sqrt((first + second) / Math.min(first, second));
  });
  const chosen = highest(merits, wanted);
  const pairs = createRegionSet(chosen.length, all.superpixelCount);
  chosen.forEach((edge, row) => unite(pairs, row, all, nodes[edges.first[edge]], nodes[edges.second[edge]]));
  return pairs;
}

function regionsOfTree(
  fine: RegionGraph,
  fineStrength: Float32Array,
  sizePower: number,
  options: HierarchyOptions,
): RegionSet[] {
  let graph = fine;
  let strength = fineStrength;
  let tree = buildMergeTree(graph, strength, sizePower);
  let leafOfSuperpixel: Int32Array = new Int32Array(fine.count).map((_, superpixel) => superpixel);
  if (fine.count > options.finest) {
    const start = coarsen(fine, strength, tree, options.finest);
    [graph, strength, leafOfSuperpixel] = [start, start.strength, start.regionOfLeaf];
    tree = buildMergeTree(graph, strength, sizePower);
  }
  const nodes = nodeRegions(tree, leafOfSuperpixel);
  const pairs = options.pairsAt.map((left) => {
    const level = coarsen(graph, strength, tree, left);
    return pairRegions(level, nodes, Math.round(options.pairShare * level.count));
  });
  return [nodes, ...pairs];
}

/**
 * The nodes of greedy merge trees and unions of neighbouring nodes, after Arbeláez et al., "Multiscale combinatorial
 * grouping" (2014). Some regions come more than once.
 */
export function hierarchyRegions(graph: RegionGraph, strength: Float32Array, options: HierarchyOptions): RegionSet {
  return joinRegions(options.sizePowers.flatMap((power) => regionsOfTree(graph, strength, power, options)));
}
