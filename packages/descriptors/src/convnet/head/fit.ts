import { sumOf, type Samples } from '@depthcut/core/internal';
import { balancingWeights, columnsOfSameName, copyOutputs, denseOf, randomDense } from '@depthcut/learn/internal';
import { classShares } from '../grid';
import { descend, type HeadContext } from './descend';
import type { StoredLayer } from './layer';
import { countsOf, ENOUGH_SAMPLES, type CellSample } from './sample';

/** With no penalty, stopping early is all that keeps a layer from learning few frames by heart. */
const LEAST_STEPS = { plain: 100, penalised: 400 };

/** Learns all classes from the samples. Those that the earlier model had start from its weights. */
export function fitHead(samples: Samples<CellSample>, context: HeadContext): StoredLayer {
  const { options, classes, previous, random } = context;
  const initial = randomDense(samples.get(0).factors.length, classes.length, 0, random);
  if (previous) copyOutputs(denseOf(previous.weights), columnsOfSameName(classes, previous.classes), initial);

  // With few samples the classes are weighed more evenly: a layer that has learned little would only vote for the commonest.
  const few = Math.max(0, 1 - samples.count / ENOUGH_SAMPLES);
  const counts = countsOf(samples);
  const classWeights = balancingWeights(
    classShares(counts, classes.length),
    options.balance + (options.fewBalance - options.balance) * few,
  );
  const mass = sumOf(counts, (frame) => frame.reduce((sum, count, column) => sum + count * classWeights[column], 0));
  const penalty = options.penalty * (mass / samples.count);
  const penalties = { weights: classWeights.map(() => penalty), bias: classWeights.map(() => 0) };
  const leastSteps = penalty > 0 ? LEAST_STEPS.penalised : LEAST_STEPS.plain;
  return descend(samples, { ...options, initial, leastSteps, classWeights, penalties }, context);
}
