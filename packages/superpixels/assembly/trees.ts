// The trees of a graph segmentation. Edges come from all over the frame, so the speed depends on how much of this stays
// in the cache: a pixel gets no tree until an edge reaches it, and until then shares the record of the tree `lone`.
//
// `treeOf` leads from a pixel to a tree that it has been in, and `parents` from there to its root. Trees are numbered as
// they arise, the older of two becomes the root, and `lone` comes last.
//
// A tree that has been refused a merge, or has taken in one that was, is *contested*. The refused edges, and the merges
// that end a contested root, are kept as *links* between trees. They are few, and all that the later passes need: any
// other merge is in the final segment's spanning tree for certain.
import { at } from '../../kernels/assembly/simd';
import { findRoot } from './union-find';

/** A record starts with the tree's size. Then come Int + k / size, and the heaviest of its merges that are not links. */
export const THRESHOLD = 4;
export const HEAVIEST = 8;
/** The sign bit of the size. */
export const CONTESTED = 1 << 31;

// @inline
export function recordOf(records: usize, tree: i32): usize {
  return at(records, 3 * tree);
}

// @inline
export function sizeIn(record: usize): i32 {
  return load<i32>(record) & ~CONTESTED;
}

// @inline
export function heavierOf(record: usize, other: usize): f32 {
  return max(load<f32>(record, HEAVIEST), load<f32>(other, HEAVIEST));
}

// @inline
export function writeRecord(record: usize, size: i32, threshold: f32, heaviest: f32): void {
  store<i32>(record, size);
  store<f32>(record, threshold, THRESHOLD);
  store<f32>(record, heaviest, HEAVIEST);
}

/** Like `findRoot`, but it takes a step blindly, which nearly always suffices and spares the branch predictor. */
// @inline
export function nearRoot(parents: usize, tree: i32): i32 {
  const guess = load<i32>(at(parents, tree));
  return load<i32>(at(parents, guess)) == guess ? guess : findRoot(parents, guess);
}

/** Makes `tree` one of a single pixel, and returns it. */
// @inline
export function plantTree(parents: usize, records: usize, tree: i32, k: f32): i32 {
  store<i32>(at(parents, tree), tree);
  writeRecord(recordOf(records, tree), 1, k, 0);
  return tree;
}
