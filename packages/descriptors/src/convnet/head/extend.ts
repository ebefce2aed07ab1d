import { nestTensors, sumOf, type ExtendContext, type Samples } from '@depthcut/core/internal';
import { balancingWeights, columnsOfSameName, denseOf, SILENT, widenOutputs } from '@depthcut/learn/internal';
import { descend } from './descend';
import { layersIn, type StoredLayer } from './layer';
import type { HeadOptions } from './options';
import { countsOf, ENOUGH_SAMPLES, type CellSample } from './sample';

/** With few samples; they fall as more come. What the layer knew moves far less than what it must learn. */
const PENALTY = { known: 0.15, fresh: 0.002 };
/**
 * A new class is held this far below the others, so that only likeness to its examples can raise it. A free bias would
 * let it claim all that its few frames happen not to show.
 */
const FRESH_BIAS = -14;
/** A labelled cell counts by its class's share of all cells to this negative power, and an unlabelled one by a constant. */
const BALANCE = 0.5;
const UNLABELLED_WEIGHT = 1.5;
const PACE = { rate: 0.03, decay: 0, leastSteps: 200 };

/**
 * Adds classes to the earlier model's layer, and corrects it. What nobody labelled is held to what that layer says of it,
 * so one class can be painted alone.
 */
export function extendHead(
  samples: Samples<CellSample>,
  context: ExtendContext<HeadOptions, StoredLayer>,
): StoredLayer {
  const { classes, previous } = context;
  const sources = columnsOfSameName(classes, previous.classes);
  const [last, first = last] = layersIn(previous.weights).map((layer) => widenOutputs(denseOf(layer), sources));

  const counts = countsOf(samples);
  const cells = sumOf([...counts.keys()], (index) => samples.get(index).total[0]);
  const shares = Float32Array.from(classes, (_, column) => sumOf(counts, (frame) => frame[column]) / cells);
  const bias = last.bias.values.map((value, column) => (shares[column] > 0 ? Math.max(value, FRESH_BIAS) : value));

  const unit = (cells / samples.count) * Math.min(1, ENOUGH_SAMPLES / samples.count);
  const isFresh = (column: number): boolean => first.bias.values[column] === SILENT;
  const lesson = {
    ...PACE,
    initial: denseOf({ weights: last.weights.values, bias }),
    classWeights: balancingWeights(shares, BALANCE),
    penalties: {
      weights: shares.map((share, column) => unit * (isFresh(column) && share > 0 ? PENALTY.fresh : PENALTY.known)),
      bias: shares.map(() => unit * PENALTY.known),
    },
    teacher: { layer: last, weight: UNLABELLED_WEIGHT },
  };
  const before = { weights: first.weights.values, bias: first.bias.values };
  return { ...descend(samples, lesson, context), ...nestTensors({ before }) };
}
