import type { MergeTree, RegionGraph } from './merge-tree';

/** The graph that is left after some of a tree's merges. */
export interface CoarseGraph extends RegionGraph {
  /** The mean strength along each of its edges. */
  readonly strength: Float32Array;
  /** The tree node that each of its regions is. */
  readonly nodes: Int32Array;
  /** The region that holds each leaf. */
  readonly regionOfLeaf: Int32Array;
}

function groupLeaves(
  { leaves, first, second }: MergeTree,
  merges: number,
): Pick<CoarseGraph, 'nodes' | 'regionOfLeaf'> {
  const nodes = new Int32Array(leaves - merges);
  const regionOfNode = new Int32Array(leaves + merges).fill(-1);
  for (let node = leaves + merges - 1, found = 0; node >= 0; node--) {
    if (regionOfNode[node] < 0) {
      nodes[found] = node;
      regionOfNode[node] = found++;
    }
    if (node >= leaves) regionOfNode[first[node - leaves]] = regionOfNode[second[node - leaves]] = regionOfNode[node];
  }
  return { nodes, regionOfLeaf: regionOfNode.subarray(0, leaves) };
}

/** Carries out the merges of the graph's tree until at most `left` regions are left, or no merge is. */
export function coarsen(graph: RegionGraph, fineStrength: Float32Array, tree: MergeTree, left: number): CoarseGraph {
  const merges = Math.min(Math.max(graph.count - left, 0), tree.first.length);
  const { nodes, regionOfLeaf } = groupLeaves(tree, merges);
  const sizes = new Int32Array(nodes.length);
  for (let leaf = 0; leaf < graph.count; leaf++) sizes[regionOfLeaf[leaf]] += graph.sizes[leaf];

  const fine = graph.edges;
  const [first, second, length] = [0, 1, 2].map(() => new Int32Array(fine.count));
  const strength = new Float32Array(fine.count);
  const edgeOfPair = new Map<number, number>();
  for (let part = 0; part < fine.count; part++) {
    const low = Math.min(regionOfLeaf[fine.first[part]], regionOfLeaf[fine.second[part]]);
    const high = Math.max(regionOfLeaf[fine.first[part]], regionOfLeaf[fine.second[part]]);
    if (low === high) continue;
    let edge = edgeOfPair.get(low * nodes.length + high);
    if (edge === undefined) {
      edge = edgeOfPair.size;
      edgeOfPair.set(low * nodes.length + high, edge);
      first[edge] = low;
      second[edge] = high;
    }
    length[edge] += fine.length[part];
    strength[edge] += fine.length[part] * fineStrength[part];
  }
  const count = edgeOfPair.size;
  for (let edge = 0; edge < count; edge++) strength[edge] /= length[edge];
  return {
    count: nodes.length,
    sizes,
    edges: {
      count,
      first: first.subarray(0, count),
      second: second.subarray(0, count),
      length: length.subarray(0, count),
    },
    strength: strength.subarray(0, count),
    nodes,
    regionOfLeaf,
  };
}
