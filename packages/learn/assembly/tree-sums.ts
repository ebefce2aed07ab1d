import { at } from '../../kernels/assembly/simd';

/** Rows that go through a tree together. */
const BLOCK = 16;

/** Appends one answer to four leaf numbers. A true comparison is −1 in every lane. */
// @inline
function descend(leaves: v128, values: v128, threshold: v128): v128 {
  return i32x4.sub(i32x4.add(leaves, leaves), f32x4.gt(values, threshold));
}

// @inline
function lookUp(values: usize, leaves: v128): v128 {
  let found = v128.load32_zero(at(values, i32x4.extract_lane(leaves, 0)));
  found = v128.load32_lane(at(values, i32x4.extract_lane(leaves, 1)), found, 1);
  found = v128.load32_lane(at(values, i32x4.extract_lane(leaves, 2)), found, 2);
  return v128.load32_lane(at(values, i32x4.extract_lane(leaves, 3)), found, 3);
}

/** Each row's sum of leaf values over all trees. `block` is scratch for `16 · columns` values. */
export function sumTrees(
  features: usize,
  rows: i32,
  columns: i32,
  splitColumns: usize,
  thresholds: usize,
  leafValues: usize,
  trees: i32,
  depth: i32,
  block: usize,
  sums: usize,
): void {
  const zero = i32x4.splat(0);
  for (let first = 0; first < rows; first += BLOCK) {
    for (let row = 0; row < min(BLOCK, rows - first); row++) {
      const source = at(features, (first + row) * columns);
      for (let column = 0; column < columns; column++) {
        store<f32>(at(block, column * BLOCK + row), load<f32>(at(source, column)));
      }
    }
    let sum0 = zero;
    let sum1 = zero;
    let sum2 = zero;
    let sum3 = zero;
    for (let tree = 0; tree < trees; tree++) {
      let leaves0 = zero;
      let leaves1 = zero;
      let leaves2 = zero;
      let leaves3 = zero;
      for (let split = tree * depth; split < (tree + 1) * depth; split++) {
        const values = at(block, load<i32>(at(splitColumns, split)) * BLOCK);
        const threshold = v128.load32_splat(at(thresholds, split));
        leaves0 = descend(leaves0, v128.load(values), threshold);
        leaves1 = descend(leaves1, v128.load(values, 16), threshold);
        leaves2 = descend(leaves2, v128.load(values, 32), threshold);
        leaves3 = descend(leaves3, v128.load(values, 48), threshold);
      }
      const own = at(leafValues, tree << depth);
      sum0 = f32x4.add(sum0, lookUp(own, leaves0));
      sum1 = f32x4.add(sum1, lookUp(own, leaves1));
      sum2 = f32x4.add(sum2, lookUp(own, leaves2));
      sum3 = f32x4.add(sum3, lookUp(own, leaves3));
    }
    v128.store(at(sums, first), sum0);
    v128.store(at(sums, first), sum1, 16);
    v128.store(at(sums, first), sum2, 32);
    v128.store(at(sums, first), sum3, 48);
  }
}
