// The forest of a graph segmentation. A pixel's parent never comes after it. Each pixel has two words in `stats`:
// a root has its size and its threshold, Int + k / size.
//
// A tree that has been refused a merge, or has taken in one that was, is *contested*. The refused edges, and the merges
// that end a contested root, are kept as *links* between roots. They are few, and all that the later passes need: any
// other merge is in the final segment's spanning tree for certain, and leaves its weight in the old root's second word.
import { at } from '../../kernels/assembly/simd';
import { edgeAt } from './sort-edges';
import { findRoot } from './union-find';

const SECOND_WORD = 4;
/** The sign bit of a root's size. */
const CONTESTED = 1 << 31;

/** `min` with no branch: which root comes first is a coin toss. */
// @inline
function earlier(one: i32, other: i32): i32 {
  return other + ((one - other) & ((one - other) >> 31));
}

/** Like `findRoot`, but it takes two steps blindly, which nearly always suffices and spares the branch predictor. */
// @inline
function nearRoot(parents: usize, pixel: i32): i32 {
  const guess = load<i32>(at(parents, load<i32>(at(parents, pixel))));
  return load<i32>(at(parents, guess)) == guess ? guess : findRoot(parents, guess);
}

// @inline
function statsOf(stats: usize, pixel: i32): usize {
  return at(stats, 2 * pixel);
}

// @inline
function sizeOf(stats: usize, root: i32): i32 {
  return load<i32>(statsOf(stats, root)) & ~CONTESTED;
}

export function plantForest(parents: usize, stats: usize, pixels: i32, k: f32): void {
  const single = i32x4(1, reinterpret<i32>(k), 1, reinterpret<i32>(k));
  for (let pixel = 0; pixel < pixels; pixel += 4) {
    v128.store(at(parents, pixel), i32x4.add(i32x4.splat(pixel), i32x4(0, 1, 2, 3)));
    v128.store(statsOf(stats, pixel), single);
    v128.store(statsOf(stats, pixel), single, 16);
  }
}

/** Points every pixel straight at its root. */
export function flattenForest(parents: usize, pixels: i32): void {
  for (let address = parents, end = at(parents, pixels); address < end; address += 4)
    store<i32>(address, load<i32>(at(parents, load<i32>(address))));
}

/** Felzenszwalb and Huttenlocher's rule, on sorted edges. Appends to the links, and returns their new count. */
export function mergeEdges(
  parents: usize,
  stats: usize,
  steps: usize,
  edges: usize,
  count: i32,
  k: f32,
  from: usize,
  to: usize,
  weights: usize,
  links: i32,
): i32 {
  for (let edge = edges, end = edgeAt(edges, count); edge < end; edge += 8) {
    const pixel = load<i32>(edge, 4) >> 2;
    const one = nearRoot(parents, pixel);
    const other = nearRoot(parents, pixel + load<i32>(at(steps, load<i32>(edge, 4) & 3)));
    if (one == other) continue;
    const root = earlier(one, other);
    const child = one + other - root;
    const rootStats = statsOf(stats, root);
    const childStats = statsOf(stats, child);
    const weight = load<f32>(edge);

    if (weight <= load<f32>(rootStats, SECOND_WORD) && weight <= load<f32>(childStats, SECOND_WORD)) {
      const size = load<i32>(rootStats) + sizeOf(stats, child);
      store<i32>(at(parents, child), root);
      store<i32>(rootStats, size);
      store<f32>(rootStats, weight + k / <f32>(size & ~CONTESTED), SECOND_WORD);
      store<f32>(childStats, weight, SECOND_WORD);
      if ((load<i32>(childStats) & CONTESTED) == 0) continue;
      store<f32>(childStats, 0, SECOND_WORD);
    }
    store<i32>(rootStats, load<i32>(rootStats) | CONTESTED);
    store<i32>(childStats, load<i32>(childStats) | CONTESTED);
    store<i32>(at(from, links), root);
    store<i32>(at(to, links), child);
    store<f32>(at(weights, links++), weight);
  }
  return links;
}

/** Takes the links in order, and joins two trees if either is smaller than `minSize`. */
export function mergeSmall(parents: usize, stats: usize, from: usize, to: usize, links: i32, minSize: i32): void {
  for (let link = 0; link < links; link++) {
    const one = nearRoot(parents, load<i32>(at(from, link)));
    const other = nearRoot(parents, load<i32>(at(to, link)));
    if (one == other || min(sizeOf(stats, one), sizeOf(stats, other)) >= minSize) continue;
    store<i32>(at(parents, max(one, other)), min(one, other));
    store<i32>(statsOf(stats, min(one, other)), sizeOf(stats, one) + sizeOf(stats, other));
    store<f32>(statsOf(stats, max(one, other)), 0, SECOND_WORD);
  }
}

/**
 * Replaces each parent by its tree's number, in reading order, and returns the number of trees. Writes each tree's size,
 * and the heaviest of its merges that are not links.
 */
export function numberTrees(parents: usize, stats: usize, pixels: i32, sizes: usize, heaviest: usize): i32 {
  let count = 0;
  for (let pixel = 0; pixel < pixels; pixel++) {
    const parent = load<i32>(at(parents, pixel));
    if (parent == pixel) {
      store<i32>(at(sizes, count), sizeOf(stats, pixel));
      store<f32>(at(heaviest, count), 0);
      store<i32>(at(parents, pixel), count++);
      continue;
    }
    const tree = load<i32>(at(parents, parent));
    const weight = load<f32>(statsOf(stats, pixel), SECOND_WORD);
    store<i32>(at(parents, pixel), tree);
    if (weight > load<f32>(at(heaviest, tree))) store<f32>(at(heaviest, tree), weight);
  }
  return count;
}

/**
 * Kruskal's algorithm on the links within each segment: raises `heaviest` to the segment's heaviest tree edge. Keeps only
 * the links between segments, and returns their number. `parents` is scratch for a value per pixel.
 */
export function spanSegments(
  parents: usize,
  from: usize,
  to: usize,
  weights: usize,
  links: i32,
  labels: usize,
  heaviest: usize,
): i32 {
  for (let link = 0; link < links; link++) {
    store<i32>(at(parents, load<i32>(at(from, link))), load<i32>(at(from, link)));
    store<i32>(at(parents, load<i32>(at(to, link))), load<i32>(at(to, link)));
  }
  let kept = 0;
  for (let link = 0; link < links; link++) {
    const first = load<i32>(at(from, link));
    const second = load<i32>(at(to, link));
    const weight = load<f32>(at(weights, link));
    const label = load<i32>(at(labels, first));
    if (label != load<i32>(at(labels, second))) {
      store<i32>(at(from, kept), first);
      store<i32>(at(to, kept), second);
      store<f32>(at(weights, kept++), weight);
      continue;
    }
    const one = nearRoot(parents, first);
    const other = nearRoot(parents, second);
    if (one == other) continue;
    store<i32>(at(parents, one + other - earlier(one, other)), earlier(one, other));
    if (weight > load<f32>(at(heaviest, label))) store<f32>(at(heaviest, label), weight);
  }
  return kept;
}
