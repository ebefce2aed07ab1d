// The last layer of `convnet`: from a backbone's features to classes, cell by cell.
import { selectRows, type FitContext, type Matrix, type Random, type Samples } from '@depthcut/core/internal';
import { putMatrix, takeMatrix, withArena } from '@depthcut/kernels';
import {
  AdamW,
  addDenseGradient,
  applyDense,
  balancingWeights,
  columnsOfSameName,
  copyOutputs,
  crossEntropy,
  denseOf,
  oneCycle,
  randomDense,
  scaleBytesInto,
  softmax,
  toByteMatrix,
  type ByteMatrix,
  type Dense,
} from '@depthcut/learn/internal';
import * as z from 'zod';
import { classShares, countClasses } from './grid';

export const HEAD_OPTIONS = z.strictObject({
  epochs: z.int().min(1).max(10_000).default(8).describe('Passes over the frames and their altered copies.'),
  rate: z.number().positive().max(1).default(0.01).describe("AdamW's peak learning rate."),
  decay: z.number().min(0).max(10).default(0.05).describe("AdamW's weight decay."),
  balance: z
    .number()
    .min(0)
    .max(1)
    .default(0.25)
    .describe('A class counts by its share of the pixels to this negative power. With few frames it moves towards 1.'),
});

export type HeadWeights = { readonly weights: Float32Array; readonly bias: Float32Array };

/** Some of a frame's labelled cells. The byte matrix has their features. */
export type CellSample = ByteMatrix & {
  /** Each one's position in the class list. */
  readonly columns: Uint16Array;
  /** Of all the frame's cells, by class. */
  readonly counts: Float32Array;
};

const CELLS_A_CLASS = 48;
const BATCH_FRAMES = 4;
/** Few frames are passed over more often, until there are this many steps. */
const LEAST_STEPS = 100;
/** With fewer samples the classes are weighed more evenly: a layer that has learned little would only vote for the commonest. */
const ENOUGH_SAMPLES = 200;

/** `numbers` are as `truthOnGrid` gives them. */
export function sampleCells(vectors: Matrix, numbers: Uint16Array, classCount: number, random: Random): CellSample {
  const taken = new Int32Array(classCount + 1);
  const cells = random
    .sample(numbers.length, numbers.length)
    .filter((cell) => numbers[cell] > 0 && taken[numbers[cell]]++ < CELLS_A_CLASS);
  return {
    ...toByteMatrix(selectRows(vectors, cells)),
    columns: Uint16Array.from(cells, (cell) => numbers[cell] - 1),
    counts: countClasses(numbers, classCount),
  };
}

function startingLayer(inputs: number, { classes, previous, random }: Context): Dense<Matrix> {
  const layer = randomDense(inputs, classes.length, 0, random);
  if (previous) copyOutputs(denseOf(previous.weights), columnsOfSameName(classes, previous.classes), layer);
  return layer;
}

type Context = FitContext<z.output<typeof HEAD_OPTIONS>, HeadWeights>;

export function fitHead(samples: Samples<CellSample>, context: Context): HeadWeights {
  const { options, classes, random } = context;
  const inputs = samples.get(0).factors.length;
  const counts = Array.from({ length: samples.count }, (_, index) => samples.get(index).counts.slice());
  const power = options.balance + (1 - options.balance) * Math.max(0, 1 - samples.count / ENOUGH_SAMPLES);
  const classWeights = balancingWeights(classShares(counts, classes.length), power);
  const epochs = Math.max(options.epochs, Math.ceil((LEAST_STEPS * BATCH_FRAMES) / samples.count));
  const order = Array.from({ length: epochs }, () => [...random.sample(samples.count, samples.count)]).flat();
  const unchanged = { factors: new Float32Array(inputs).fill(1), offsets: new Float32Array(inputs) };

  return withArena((arena) => {
    const optimiser = new AdamW(arena);
    const initial = startingLayer(inputs, context);
    const layer = { weights: optimiser.add(initial.weights, options.decay), bias: optimiser.add(initial.bias, 0) };
    order.forEach((index, done) => {
      const sample = samples.get(index);
      const rows = sample.columns.length;
      // A cell stands for all of its class in the frame.
      const amounts = Float32Array.from(
        sample.columns,
        (column) => classWeights[column] * Math.max(1, sample.counts[column] / CELLS_A_CLASS),
      );
      const cells = Int32Array.from(sample.columns, (column, row) => row * classes.length + column);
      withArena(() => {
        const input = { address: arena.allocate(rows * inputs), rows, columns: inputs };
        scaleBytesInto(
          sample,
          cells.map((_, row) => row),
          unchanged,
          input.address,
        );
        const logits = applyDense(arena, layer, input);
        crossEntropy(logits, { cells, amounts });
        addDenseGradient(layer, input, logits);
      });
      if ((done + 1) % BATCH_FRAMES > 0) return;
      optimiser.step(options.rate * oneCycle(done / order.length));
      context.progress(done + 1, order.length);
    });
    return { weights: takeMatrix(arena, layer.weights).values, bias: takeMatrix(arena, layer.bias).values };
  });
}

/** A row of class probabilities for each vector. */
export function classifyCells(stored: HeadWeights, vectors: Matrix): Matrix {
  return withArena((arena) => {
    const { weights, bias } = denseOf(stored);
    const layer = { weights: putMatrix(arena, weights), bias: putMatrix(arena, bias) };
    const scores = applyDense(arena, layer, putMatrix(arena, vectors));
    softmax(scores);
    return takeMatrix(arena, scores);
  });
}
