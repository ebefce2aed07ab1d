import type { FitContext, Matrix, Samples } from '@depthcut/core';
import { fitTrees, type BoostedTrees, type TreeOptions, type TreeSample } from '@depthcut/learn';
import { borderFeatures } from './border-features';
import { coarsenTruth, unpackSample, type BorderSample } from './border-sample';
import { judgeLevel, nextLevel, type Level } from './cascade';

export interface CascadeOptions extends TreeOptions {
  readonly levels: number;
}

type LabelledLevel = Level & { readonly truth: Matrix };

export const FIT = { lengthPower: 0.5, rowsPerTree: 20000, damping: 10 };

function toTreeSample({ borders, coarse, truth }: LabelledLevel): TreeSample {
  const { length } = borders.graph.edges;
  const targets = new Float32Array(truth.rows);
  const weights = new Float32Array(truth.rows);
  for (let edge = 0; edge < truth.rows; edge++) {
    const known = truth.values[2 * edge + 1];
    targets[edge] = known > 0 ? truth.values[2 * edge] / known : 0;
    weights[edge] = known * length[edge] ** FIT.lengthPower;
  }
  return { features: borderFeatures(borders, coarse?.strength).values, targets, weights };
}

function advance(level: LabelledLevel, trees: BoostedTrees): LabelledLevel {
  const next = nextLevel(level, judgeLevel(level, trees));
  return { ...next, truth: coarsenTruth(level.truth, level.borders.graph.edges, next.coarse) };
}

/** Fits each level on the borders that the levels before it leave. */
export function fitCascade(
  samples: Samples<BorderSample>,
  context: FitContext<CascadeOptions, unknown>,
): BoostedTrees[] {
  const { options, random } = context;
  const cascade: BoostedTrees[] = [];
  // The first level is the largest, and is read from the samples each time; later ones are held.
  let levelOf = (frame: number): LabelledLevel => unpackSample(samples.get(frame));
  const { columns } = borderFeatures(levelOf(0).borders);
  for (let step = 0; step < options.levels; step++) {
    if (step > 0) {
      const levels = Array.from({ length: samples.count }, (_, frame) => advance(levelOf(frame), cascade[step - 1]));
      levelOf = (frame) => levels[frame];
    }
    const progress = (done: number, total: number): void =>
      context.progress(step * total + done, options.levels * total);
    const rows = { count: samples.count, get: (frame: number) => toTreeSample(levelOf(frame)) };
    cascade.push(fitTrees(rows, { ...options, ...FIT, columns, loss: 'logistic', random, progress }));
  }
  return cascade;
}
