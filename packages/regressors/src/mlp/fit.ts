import { InputError, type FitContext, type Random, type Samples } from '@depthcut/core/internal';
import { allocateMatrix, takeMatrix, withArena, type ArenaMatrix } from '@depthcut/kernels/internal';
import {
  AdamW,
  addDenseGradient,
  backThroughDense,
  backThroughRectifier,
  balancingWeights,
  dropOut,
  oneCycle,
  scaleBytesInto,
  shuffledPasses,
  type ColumnScale,
  type Dense,
  type Parameter,
} from '@depthcut/learn/internal';
import { frameLoss, type Draw } from './loss';
import { forward, storeLayers, type MlpWeights } from './network';
import type { MlpOptions } from './options';
import type { RegionSample } from './sample';
import { startingPoint } from './start';

/** With few frames, batches shrink until an epoch has this many steps. */
const LEAST_STEPS_AN_EPOCH = 32;

export interface Trainer {
  readonly layers: readonly Dense<Parameter>[];
  readonly scale: ColumnScale;
  readonly classWeights: Float32Array;
  readonly dropout: number;
  readonly random: Random;
}

export function fitMlp(samples: Samples<RegionSample>, context: FitContext<MlpOptions, MlpWeights>): MlpWeights {
  const { options, classes, random } = context;
  const { usable, priors } = survey(samples, classes.length);
  const { scale, layers: initial } = startingPoint(samples, context);
  const classWeights = balancingWeights(priors, options.balance);
  const batchFrames = Math.min(options.batchFrames, Math.ceil(usable.length / LEAST_STEPS_AN_EPOCH));
  const order = shuffledPasses(usable.length, options.epochs, random);

  return withArena((arena) => {
    const optimiser = new AdamW(arena);
    const layers = initial.map(({ weights, bias }) => ({
      weights: optimiser.add(weights, options.decay),
      bias: optimiser.add(bias, 0),
    }));
    const trainer = { layers, scale, classWeights, dropout: options.dropout, random };
    for (let done = 0; done < order.length; done += batchFrames) {
      const draws = order.slice(done, done + batchFrames).map((index) => {
        const sample = samples.get(usable[index]);
        return { sample, rows: random.sample(sample.sizes.length, options.batchRegions) };
      });
      addGradients(trainer, draws);
      optimiser.step(options.rate * oneCycle((done + draws.length / 2) / order.length));
      context.progress(done + draws.length, order.length);
    }
    const fitted = layers.map(({ weights, bias }) => ({
      weights: takeMatrix(arena, weights),
      bias: takeMatrix(arena, bias),
    }));
    return { ...scale, ...storeLayers(fitted), priors };
  });
}

/** The samples that hold regions, and each class's share of the labelled pixels. */
function survey(samples: Samples<RegionSample>, classCount: number): { usable: number[]; priors: Float32Array } {
  const usable: number[] = [];
  const totals = new Float64Array(classCount);
  for (let index = 0; index < samples.count; index++) {
    const { sizes, cells, amounts } = samples.get(index);
    if (sizes.length > 0) usable.push(index);
    cells.forEach((cell, entry) => (totals[cell % classCount] += amounts[entry]));
  }
  if (usable.length === 0)
    throw new InputError('No region of any frame holds a labelled pixel: there is nothing to learn from.');
  const total = totals.reduce((sum, amount) => sum + amount);
  return { usable, priors: Float32Array.from(totals, (amount) => amount / total) };
}

/** One forward and backward pass. Returns the sum of the frames' losses. */
export function addGradients(
  { layers, scale, classWeights, dropout, random }: Trainer,
  draws: readonly Draw[],
): number {
  return withArena((arena) => {
    const firstRows = [0];
    for (const { rows } of draws) firstRows.push(firstRows[firstRows.length - 1] + rows.length);
    const partOf = ({ address, columns }: ArenaMatrix, draw: number): ArenaMatrix => ({
      address: address + firstRows[draw] * columns * Float32Array.BYTES_PER_ELEMENT,
      rows: draws[draw].rows.length,
      columns,
    });

    const [rows, columns] = [firstRows[draws.length], scale.factors.length];
    const input = allocateMatrix(arena, rows, columns);
    draws.forEach((draw, index) => scaleBytesInto(draw.sample, draw.rows, scale, partOf(input, index).address));
    const activations = forward(arena, layers, input, (activation) => dropOut(activation, dropout, random));

    // The gradient takes the logits' place.
    let gradient = activations[layers.length];
    let total = 0;
    draws.forEach((draw, index) => {
      const logits = partOf(gradient, index);
      const { loss, gradient: slope } = frameLoss(draw, takeMatrix(arena, logits), classWeights);
      arena.write(logits.address, slope.values);
      total += loss;
    });
    for (let index = layers.length - 1; index >= 0; index--) {
      addDenseGradient(layers[index], activations[index], gradient);
      if (index === 0) break;
      gradient = backThroughDense(arena, layers[index], gradient);
      backThroughRectifier(gradient, activations[index], dropout);
    }
    return total;
  });
}
