import { ConfigError, type Matrix } from '@depthcut/core';
import { withArena } from '@depthcut/kernels';
import { kernels } from '../kernels';

export const TREE_LOSSES = ['squared', 'logistic'] as const;
export type TreeLoss = (typeof TREE_LOSSES)[number];

/**
 * Oblivious trees: all nodes of a level ask the same question, so a leaf's number is the string of answers, and rows
 * pass through side by side without a branch.
 */
export type BoostedTrees = {
  /** The number of features, the depth, and the loss's position in `TREE_LOSSES`. */
  shape: Int32Array;
  /** Per tree and level, the question: is this column above this threshold? */
  splitColumns: Int32Array;
  thresholds: Float32Array;
  /** 2^depth per tree. The first answer is the highest bit of a leaf's number. */
  leafValues: Float32Array;
};

/** A prediction per row; after a logistic fit, a probability. */
export function predictTrees(trees: BoostedTrees, features: Matrix): Float32Array {
  const [columns, depth, loss] = trees.shape;
  if (features.columns !== columns) {
    throw new ConfigError(`The trees were trained on ${columns} features, but get ${features.columns}. Train again.`);
  }
  const sums = withArena((arena) => {
    const target = arena.allocate(features.rows);
    kernels().sumTrees(
      arena.put(features.values),
      features.rows,
      columns,
      arena.put(trees.splitColumns),
      arena.put(trees.thresholds),
      arena.put(trees.leafValues),
      trees.thresholds.length / depth,
      depth,
      arena.zeros(16 * columns),
      target,
    );
    return arena.take(Float32Array, target, features.rows);
  });
  if (TREE_LOSSES[loss] === 'logistic') {
    for (let row = 0; row < sums.length; row++) sums[row] = 1 / (1 + Math.exp(-sums[row]));
  }
  return sums;
}
