import type { Random, Samples } from '@depthcut/core/internal';
import { withArena } from '@depthcut/kernels';
import * as z from 'zod';
import { kernels } from '../kernels';
import { binSamples, type TreeSample } from './binned-rows';
import { TREE_LOSSES, type BoostedTrees, type TreeLoss } from './boosted-trees';
import { chooseSplits } from './choose-splits';

export interface TreeOptions {
  readonly trees: number;
  /** From 1 to 8. */
  readonly depth: number;
  readonly rate: number;
}

/** The part of a stage's option schema that shapes its trees. */
export function treeOptionSchemas(defaults: TreeOptions): Record<keyof TreeOptions, z.ZodDefault<z.ZodNumber>> {
  return {
    trees: z.number().int().min(1).max(10_000).default(defaults.trees).describe('The number of boosted trees.'),
    depth: z.number().int().min(1).max(8).default(defaults.depth).describe('The levels of each tree.'),
    rate: z.number().positive().max(1).default(defaults.rate).describe('The share of its full step that a tree takes.'),
  };
}

export interface TreeFit extends TreeOptions {
  /** `logistic` takes targets from 0 to 1, which need not be whole. */
  readonly loss: TreeLoss;
  readonly random: Random;
  /** About this many rows, drawn anew for each tree, choose its questions. All rows set its leaves. */
  readonly rowsPerTree?: number;
  /** Added to each leaf's second derivative, in rows of mean weight: it shrinks the leaves that few rows reach. */
  readonly damping?: number;
  readonly progress?: (done: number, total: number) => void;
}

/** One row from each of `count` equal stretches, so that they are read in the order of memory. */
function drawRows(rows: number, count: number, random: Random): Int32Array {
  const drawn = new Int32Array(Math.min(rows, count));
  const stretch = rows / drawn.length;
  for (let index = 0; index < drawn.length; index++) drawn[index] = (index + random.next()) * stretch;
  return drawn;
}

/** Gradient boosting with Newton steps on histograms of the features. If no sample has rows, all leaves are 0. */
export function fitTrees(samples: Samples<TreeSample>, fit: TreeFit): BoostedTrees {
  const { trees, depth, loss, rowsPerTree = 20_000, damping = 10 } = fit;
  const [columns] = samples.get(0).columns;
  const binCount = kernels().treeBinCount();
  const leafCount = 2 ** depth;
  const model: BoostedTrees = {
    shape: Int32Array.of(columns, depth, TREE_LOSSES.indexOf(loss)),
    splitColumns: new Int32Array(trees * depth),
    thresholds: new Float32Array(trees * depth),
    leafValues: new Float32Array(trees * leafCount),
  };

  withArena((arena) => {
    const binned = binSamples(arena, samples);
    const { rows, stride, bins } = binned;
    const meanWeight = binned.weights.reduce((sum, weight) => sum + weight, 0) / rows || 1;
    const weights = arena.put(binned.weights.map((weight) => weight / meanWeight));
    const targets = arena.put(binned.targets);
    const sums = arena.zeros(rows);
    const slopes = arena.allocate(2 * rows);
    const leafOfRow = arena.allocate(rows, 1);

    for (let tree = 0; tree < trees; tree++) {
      kernels().lossSlopes(sums, targets, weights, rows, loss === 'logistic', slopes);
      const splits = chooseSplits(binned, slopes, drawRows(rows, rowsPerTree, fit.random), depth, damping);
      splits.forEach((split, level) => {
        model.splitColumns[tree * depth + level] = Math.floor(split / binCount);
        model.thresholds[tree * depth + level] = binned.thresholds[split];
      });
      withArena(() => {
        const address = arena.zeros(2 * leafCount);
        kernels().assignLeaves(bins, rows, stride, arena.put(splits), depth, slopes, leafOfRow, address);
        const leafSlopes = arena.view(Float32Array, address, 2 * leafCount);
        const values = model.leafValues.subarray(tree * leafCount, (tree + 1) * leafCount);
        for (let leaf = 0; leaf < leafCount; leaf++) {
          values[leaf] = (-fit.rate * leafSlopes[2 * leaf]) / (leafSlopes[2 * leaf + 1] + damping);
        }
        kernels().addLeafValues(leafOfRow, rows, arena.put(values), sums);
      });
      fit.progress?.(tree + 1, trees);
    }
  });
  return model;
}
