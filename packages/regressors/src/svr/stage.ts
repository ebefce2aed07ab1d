import { defineStage, type Matrix } from '@depthcut/core';
import { productOf, putMatrix, takeMatrix, withArena } from '@depthcut/kernels/internal';
import { rowMaxima, scaleInto } from '@depthcut/learn/internal';
import { fitSvr, type SvrWeights } from './fit';
import { SVR_OPTIONS } from './options';
import { takeOverlapSample, type OverlapSample } from './sample';

/** A row per region and a column per class: the predicted overlap with an object of that class, held within 0 to 1. */
export function predictOverlaps(fitted: SvrWeights, features: Matrix): Matrix {
  const { biases } = fitted;
  return withArena((arena) => {
    const input = { ...features, address: arena.allocate(features.values.length) };
    scaleInto(putMatrix(arena, features), fitted, input.address);
    const weights = putMatrix(arena, { rows: biases.length, columns: features.columns, values: fitted.weights });
    const products = productOf(arena, input, weights, { transposeB: true });
    const { rows, columns, values } = takeMatrix(arena, products);
    return { rows, columns, values: values.map((value, at) => Math.max(0, Math.min(1, value + biases[at % columns]))) };
  });
}

export const svrStage = defineStage({
  kind: 'regressor',
  id: 'svr',
  version: 1,
  description: "One linear support vector regressor per class, which predicts a region's overlap with an object of it.",
  needs: ['features', 'regions'],
  options: SVR_OPTIONS,
  learning: {
    usesClasses: true,
    needs: ['proposals', 'targets'],
    options: Object.keys(SVR_OPTIONS.shape),
    sampleOptions: ['proposals'],
    augmented: true,
    collect: (inputs, { options }): OverlapSample =>
      takeOverlapSample({ ...inputs, proposalCount: inputs.proposals.regions.count }, options.proposals),
    fit: (samples, context): SvrWeights => fitSvr(samples, context),
  },
  create:
    (_, { weights }) =>
    ({ features, regions }) => {
      const scores = predictOverlaps(weights, features);
      return { regions, scores, quality: rowMaxima(scores) };
    },
});
