import { addToRegion, createRegionSet, distinctRegions, joinRegions, type RegionSet } from '@depthcut/core';
import { coarsen, type CoarseGraph } from '../merging/coarsen';
import { buildMergeTree, type MergeTree, type RegionGraph } from '../merging/merge-tree';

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

function unite(target: RegionSet, row: number, source: RegionSet, first: number, second: number): void {
  const { words, bits } = source;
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

export const TUNE = { balance: 0.5, strengthPower: [1, 1, 1, 1, 1, 1, 1, 1] };

/** The unions of two neighbours with the weakest border. Those of even sizes come first: they differ most from either part. */
function pairRegions({ edges, sizes, strength, nodes }: CoarseGraph, all: RegionSet, wanted: number): RegionSet {
  const costs = strength.map((mean, edge) => {
    const [first, second] = [sizes[edges.first[edge]], sizes[edges.second[edge]]];
    return mean * ((first + second) / Math.min(first, second)) ** TUNE.balance;
  });
  const limit = costs.toSorted()[Math.min(wanted, edges.count) - 1];
  const pairs = createRegionSet(Math.min(wanted, edges.count), all.superpixelCount);
  for (let edge = 0, row = 0; edge < edges.count && row < pairs.count; edge++) {
    if (costs[edge] <= limit) unite(pairs, row++, all, nodes[edges.first[edge]], nodes[edges.second[edge]]);
  }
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
    const start = coarsen(fine, strength, tree, Math.min(fine.count - options.finest, tree.costs.length));
    [graph, strength, leafOfSuperpixel] = [start, start.strength, start.regionOfLeaf];
    tree = buildMergeTree(graph, strength, sizePower);
  }
  const nodes = nodeRegions(tree, leafOfSuperpixel);
  const pairs = options.pairsAt
    .filter((left) => left <= graph.count)
    .map((left) => coarsen(graph, strength, tree, Math.min(graph.count - left, tree.costs.length)))
    .map((level) => pairRegions(level, nodes, Math.round(options.pairShare * level.count)));
  return [nodes, ...pairs];
}

/** The nodes of greedy merge trees, and unions of neighbouring nodes, as in Arbeláez et al.'s combinatorial grouping. */
export function hierarchyRegions(graph: RegionGraph, strength: Float32Array, options: HierarchyOptions): RegionSet {
  return distinctRegions(
    joinRegions(
      options.sizePowers.flatMap((power, i) =>
        regionsOfTree(
          graph,
          TUNE.strengthPower[i] === 1 ? strength : strength.map((s) => s ** TUNE.strengthPower[i]),
          power,
          options,
        ),
      ),
    ),
  );
}
