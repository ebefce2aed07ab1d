import type { FitContext, Matrix, Samples } from '@depthcut/core/internal';
import {
  columnsOfSameName,
  copyOutputs,
  fitStandardScale,
  randomDense,
  type ColumnScale,
  type Dense,
} from '@depthcut/learn/internal';
import { layersOf, type MlpWeights } from './network';
import type { MlpOptions } from './options';
import type { RegionSample } from './sample';

export interface Start {
  readonly scale: ColumnScale;
  readonly layers: Dense<Matrix>[];
}

const INITIAL_GAIN = 0.6;
/** A descriptor in small units still counts. */
const LEAST_DEVIATION = 0.2;
/** Other rooms shift by about 0.1 and gain from a warm start; a table top shifts by 0.3 and loses. */
const MOST_SHIFT = 0.2;

/**
 * Random weights or, where an earlier model has the same widths and saw such scenes, its hidden layers and its classes
 * of the same name.
 */
export function startingPoint(samples: Samples<RegionSample>, context: FitContext<MlpOptions, MlpWeights>): Start {
  const { options, classes, previous, random } = context;
  const own = fitStandardScale(samples);
  const widths = [own.factors.length, options.hidden, options.hidden, classes.length + 1];
  const layers = widths.slice(1).map((outputs, index) => randomDense(widths[index], outputs, INITIAL_GAIN, random));
  const earlier = previous && options.warmStart ? layersOf(previous.weights) : [];
  if (!previous || earlier[0]?.bias.columns !== options.hidden || meanShift(own, previous.weights) > MOST_SHIFT) {
    return { scale: soften(own), layers };
  }

  const [first, second, output] = earlier;
  copyOutputs(output, [...columnsOfSameName(classes, previous.classes), previous.classes.length], layers[2]);
  const { factors, offsets } = previous.weights;
  return { scale: { factors, offsets }, layers: [first, second, layers[2]] };
}

/**
 * Columns that vary little, as the small second-order moments do, are mostly noise. So a deviation below 1 is raised
 * only to its square root, and not to 1.
 */
function soften({ factors, offsets }: ColumnScale): ColumnScale {
  const deviations = factors.map((factor) => Math.min(Math.max(factor ** -0.5, LEAST_DEVIATION), 1));
  const softened = (value: number, column: number): number => value * deviations[column];
  return { factors: factors.map(softened), offsets: offsets.map(softened) };
}

/** How far the columns' means lie from those that an earlier model saw, on average and in that model's units. */
function meanShift(own: ColumnScale, earlier: ColumnScale): number {
  const shifts = [...own.factors].flatMap((factor, column) => {
    const mean = -own.offsets[column] / factor;
    return factor > 0 ? Math.abs(mean * earlier.factors[column] + earlier.offsets[column]) : [];
  });
  return shifts.reduce((sum, shift) => sum + shift, 0) / shifts.length;
}
