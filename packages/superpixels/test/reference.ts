// Slow, obvious versions of the graph algorithms, and random input for them.
import { createRandom, type EdgeWeight, type Size } from '@depthcut/core/internal';

export interface Edge {
  from: number;
  to: number;
  weight: number;
}

type WeightOf = (from: number, to: number) => number;

export function blank({ width, height }: Size) {
  return { width, height, color: new Uint8Array(3 * width * height) };
}

/** Fixed random weights: whole numbers below `levels`, which tie, or any fraction of 100 where that is 0. */
export function randomWeights(seed: number, levels: number): WeightOf {
  return (from, to) => {
    const share = createRandom(seed, from, to).next();
    return levels > 0 ? Math.floor(share * levels) : Math.fround(100 * share ** 3);
  };
}

export function asEdgeWeight(weightOf: WeightOf): EdgeWeight {
  return {
    weigh: (first, step, weights) => weights.set(weights.map((_, at) => weightOf(first + at, first + at + step))),
  };
}

export function sortedEdges({ width, height }: Size, connectivity: number, weightOf: WeightOf): Edge[] {
  const edges: Edge[] = [];
  for (const [across, down] of [
    [1, 0],
    [0, 1],
    [1, 1],
    [-1, 1],
  ].slice(0, connectivity / 2)) {
    for (let from = 0; from < width * height; from++) {
      const [x, y] = [(from % width) + across, Math.floor(from / width) + down];
      if (x >= 0 && x < width && y < height)
        edges.push({ from, to: y * width + x, weight: weightOf(from, y * width + x) });
    }
  }
  return edges.sort((a, b) => a.weight - b.weight || a.from - b.from);
}

export function inReadingOrder(labels: readonly unknown[]): Int32Array {
  const ids = new Map([...new Set(labels)].map((label, id) => [label, id]));
  return Int32Array.from(labels, (label) => ids.get(label) ?? -1);
}

interface Tree {
  pixels: number[];
  internal: number;
}

/** Takes the edges once for each rule, joining two trees where it agrees. Returns each pixel's tree. */
function grow(pixels: number, edges: Edge[], rules: ((a: Tree, b: Tree, edge: Edge) => boolean)[]): Tree[] {
  const treeOf = Array.from({ length: pixels }, (_, pixel) => ({ pixels: [pixel], internal: 0 }));
  for (const joins of rules) {
    for (const edge of edges) {
      const [small, large] = [treeOf[edge.from], treeOf[edge.to]].sort((a, b) => a.pixels.length - b.pixels.length);
      if (small === large || !joins(small, large, edge)) continue;
      large.internal = edge.weight;
      for (const pixel of small.pixels) (treeOf[pixel] = large).pixels.push(pixel);
    }
  }
  return treeOf;
}

export function segmentSlowly(pixels: number, edges: Edge[], k: number, minSize: number): Int32Array {
  const threshold = (tree: Tree) => Math.fround(tree.internal + Math.fround(k / tree.pixels.length));
  return inReadingOrder(
    grow(pixels, edges, [
      (a, b, { weight }) => weight <= Math.min(threshold(a), threshold(b)),
      (a, b) => Math.min(a.pixels.length, b.pixels.length) < minSize,
    ]),
  );
}

export function energySlowly(labels: Int32Array, edges: Edge[], k: number): number {
  const trees = new Set(grow(labels.length, edges, [(_a, _b, { from, to }) => labels[from] === labels[to]]));
  const lightest = new Map<string, number>();
  for (const { from, to, weight } of edges.toReversed()) {
    if (labels[from] !== labels[to]) lightest.set([labels[from], labels[to]].sort().join(), weight);
  }
  const terms = [...lightest.values(), ...[...trees].map((tree) => tree.internal + k / tree.pixels.length)];
  return terms.reduce((sum, term) => sum + term);
}

export function componentsSlowly(map: Size & { labels: Int32Array }, connectivity: number): Int32Array {
  const edges = sortedEdges(map, connectivity, () => 0);
  return inReadingOrder(
    grow(map.labels.length, edges, [(_a, _b, { from, to }) => map.labels[from] === map.labels[to]]),
  );
}
