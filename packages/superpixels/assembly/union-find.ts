import { at } from '../../kernels/assembly/simd';

/** A root is its own parent. Halves the path on the way. */
// @inline
export function findRoot(parents: usize, node: i32): i32 {
  let parent = load<i32>(at(parents, node));
  while (parent != node) {
    const grandparent = load<i32>(at(parents, parent));
    store<i32>(at(parents, node), grandparent);
    node = grandparent;
    parent = load<i32>(at(parents, node));
  }
  return node;
}
