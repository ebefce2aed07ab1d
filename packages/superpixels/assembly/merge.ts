// The forest of a graph segmentation. A pixel's parent never comes after it. A root has its size and its threshold,
// Int + k / size, side by side in `stats`. `steps` holds each direction's distance between an edge's two pixels.
import { at } from '../../kernels/assembly/simd';
import { DIRECTION_SHIFT, edgeAt, PIXEL_MASK } from './sort-edges';
import { findRoot } from './union-find';

const THRESHOLD_BYTES = 4;

// @inline
function firstPixel(edge: usize): i32 {
  return load<i32>(edge, 4) & PIXEL_MASK;
}

// @inline
function secondPixel(edge: usize, steps: usize): i32 {
  return firstPixel(edge) + load<i32>(at(steps, load<i32>(edge, 4) >>> DIRECTION_SHIFT));
}

/** `min` with no branch: which root comes first is a coin toss. */
// @inline
function earlier(one: i32, other: i32): i32 {
  return other + ((one - other) & ((one - other) >> 31));
}

/** Like `findRoot`, but it takes two steps blindly, which nearly always suffices and spares the branch predictor. */
// @inline
function nearRoot(parents: usize, pixel: i32): i32 {
  const guess = load<i32>(at(parents, load<i32>(at(parents, pixel))));
  const root = load<i32>(at(parents, guess)) == guess ? guess : findRoot(parents, guess);
  store<i32>(at(parents, pixel), root);
  return root;
}

export function plantForest(parents: usize, stats: usize, pixels: i32, k: f32): void {
  for (let pixel = 0; pixel < pixels; pixel++) {
    store<i32>(at(parents, pixel), pixel);
    store<i32>(at(stats, 2 * pixel), 1);
    store<f32>(at(stats, 2 * pixel), k, THRESHOLD_BYTES);
  }
}

/** Points every pixel straight at its root. */
export function flattenForest(parents: usize, pixels: i32): void {
  for (let pixel = 0; pixel < pixels; pixel++)
    store<i32>(at(parents, pixel), load<i32>(at(parents, load<i32>(at(parents, pixel)))));
}

/** Felzenszwalb and Huttenlocher's rule, on sorted edges. Appends to `met` each that joined or parted two trees. */
export function mergeEdges(
  parents: usize,
  stats: usize,
  steps: usize,
  edges: usize,
  count: i32,
  k: f32,
  met: usize,
  metCount: i32,
): i32 {
  for (let edge = edges, end = edgeAt(edges, count); edge < end; edge += 8) {
    const one = nearRoot(parents, firstPixel(edge));
    const other = nearRoot(parents, secondPixel(edge, steps));
    if (one == other) continue;
    store<u64>(edgeAt(met, metCount++), load<u64>(edge));
    const root = earlier(one, other);
    const child = one + other - root;
    const weight = load<f32>(edge);
    if (
      weight > load<f32>(at(stats, 2 * root), THRESHOLD_BYTES) ||
      weight > load<f32>(at(stats, 2 * child), THRESHOLD_BYTES)
    )
      continue;
    const size = load<i32>(at(stats, 2 * root)) + load<i32>(at(stats, 2 * child));
    store<i32>(at(parents, child), root);
    store<i32>(at(stats, 2 * root), size);
    store<f32>(at(stats, 2 * root), weight + k / <f32>size, THRESHOLD_BYTES);
  }
  return metCount;
}

/** Takes sorted edges again, on a flat forest, and joins two trees if either is smaller than `minSize`. */
export function mergeSmall(parents: usize, stats: usize, steps: usize, edges: usize, count: i32, minSize: i32): void {
  for (let edge = edges, end = edgeAt(edges, count); edge < end; edge += 8) {
    const first = load<i32>(at(parents, firstPixel(edge)));
    const second = load<i32>(at(parents, secondPixel(edge, steps)));
    if (first == second) continue;
    const one = nearRoot(parents, first);
    const other = nearRoot(parents, second);
    const oneSize = load<i32>(at(stats, 2 * one));
    const otherSize = load<i32>(at(stats, 2 * other));
    if (one == other || min(oneSize, otherSize) >= minSize) continue;
    store<i32>(at(parents, max(one, other)), min(one, other));
    store<i32>(at(stats, 2 * min(one, other)), oneSize + otherSize);
  }
}

/** Replaces each parent by its tree's number, in reading order, and returns the number of trees. */
export function numberTrees(parents: usize, pixels: i32): i32 {
  let count = 0;
  for (let pixel = 0; pixel < pixels; pixel++) {
    const parent = load<i32>(at(parents, pixel));
    store<i32>(at(parents, pixel), parent == pixel ? count++ : load<i32>(at(parents, parent)));
  }
  return count;
}

/**
 * Kruskal's algorithm within each segment, on sorted edges and a new forest: leaves each segment's heaviest tree edge
 * in `internal`. Lists the edges between segments, and returns their number.
 */
export function spanSegments(
  parents: usize,
  steps: usize,
  edges: usize,
  count: i32,
  labels: usize,
  internal: usize,
  from: usize,
  to: usize,
  weights: usize,
): i32 {
  let crossings = 0;
  for (let edge = edges, end = edgeAt(edges, count); edge < end; edge += 8) {
    const first = firstPixel(edge);
    const second = secondPixel(edge, steps);
    const label = load<i32>(at(labels, first));
    if (label != load<i32>(at(labels, second))) {
      store<i32>(at(from, crossings), first);
      store<i32>(at(to, crossings), second);
      store<f32>(at(weights, crossings++), load<f32>(edge));
      continue;
    }
    const one = nearRoot(parents, first);
    const other = nearRoot(parents, second);
    if (one == other) continue;
    const root = earlier(one, other);
    store<i32>(at(parents, one + other - root), root);
    store<f32>(at(internal, label), load<f32>(edge));
  }
  return crossings;
}
