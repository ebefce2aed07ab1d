// Gradient descent on the layer, for a fit and for an extension alike.
import type { FitContext, Matrix, Samples } from '@depthcut/core/internal';
import { allocateMatrix, takeMatrix, withArena, type Arena, type ArenaMatrix } from '@depthcut/kernels/internal';
import {
  AdamW,
  addDenseGradient,
  applyDense,
  blend,
  crossEntropy,
  oneCycle,
  putDense,
  scaleBytesInto,
  shuffledPasses,
  softmax,
  type ByteMatrix,
  type Dense,
  type Parameter,
} from '@depthcut/learn/internal';
import type { StoredLayer } from './layer';
import type { HeadOptions } from './options';
import { CELLS_A_CLASS, UNLABELLED_STEP, unlabelledOf, type CellSample } from './sample';

export type HeadContext = FitContext<HeadOptions, StoredLayer>;

export interface Lesson {
  readonly initial: Dense<Matrix>;
  readonly rate: number;
  readonly decay: number;
  /** Few frames are passed over more often, until there are this many steps. */
  readonly leastSteps: number;
  /** What one cell of each class counts for. */
  readonly classWeights: Float32Array;
  /** By class: the cost of a value's squared distance from where it started, against the mean loss of a frame. */
  readonly penalties: Dense<Float32Array>;
  /** Unlabelled cells count for `weight`, and their truth is what `layer` says of them. */
  readonly teacher?: { readonly layer: Dense<Matrix>; readonly weight: number };
}

const BATCH_FRAMES = 4;

function widen(arena: Arena, matrix: ByteMatrix): ArenaMatrix {
  const columns = matrix.factors.length;
  const wide = allocateMatrix(arena, matrix.bytes.length / columns, columns);
  const unchanged = { factors: new Float32Array(columns).fill(1), offsets: new Float32Array(columns) };
  scaleBytesInto(
    matrix,
    new Int32Array(wide.rows).map((_, row) => row),
    unchanged,
    wide.address,
  );
  return wide;
}

function learnLabelled(arena: Arena, layer: Dense<Parameter>, sample: CellSample, classWeights: Float32Array): void {
  const { columns, counts } = sample;
  // A cell stands for all of its class in the frame.
  const amounts = Float32Array.from(
    columns,
    (column) => classWeights[column] * Math.max(1, counts[column] / CELLS_A_CLASS),
  );
  const cells = Int32Array.from(columns, (column, row) => row * counts.length + column);
  const input = widen(arena, sample);
  const logits = applyDense(arena, layer, input);
  crossEntropy(logits, { cells, amounts });
  addDenseGradient(layer, input, logits);
}

function learnUnlabelled(
  arena: Arena,
  layer: Dense<Parameter>,
  teacher: Dense<ArenaMatrix>,
  input: ArenaMatrix,
  weight: number,
): void {
  const [said, wanted] = [layer, teacher].map((each) => applyDense(arena, each, input));
  [said, wanted].forEach(softmax);
  blend(said, weight, wanted, -weight);
  addDenseGradient(layer, input, said);
}

function addPenalty(
  arena: Arena,
  { address, gradient }: Parameter,
  { values: start, columns }: Matrix,
  costs: Float32Array,
): void {
  const [now, slopes] = [address, gradient.address].map((at) => arena.view(Float32Array, at, start.length));
  for (let at = 0; at < start.length; at++)
    slopes[at] += 2 * BATCH_FRAMES * costs[at % columns] * (now[at] - start[at]);
}

export function descend(samples: Samples<CellSample>, lesson: Lesson, context: HeadContext): StoredLayer {
  const { options, random } = context;
  const { initial, penalties } = lesson;
  const epochs = Math.max(options.epochs, Math.ceil((lesson.leastSteps * BATCH_FRAMES) / samples.count));
  const order = shuffledPasses(samples.count, epochs, random);

  return withArena((arena) => {
    const optimiser = new AdamW(arena);
    const layer = { weights: optimiser.add(initial.weights, lesson.decay), bias: optimiser.add(initial.bias, 0) };
    const teacher = lesson.teacher && {
      layer: putDense(arena, lesson.teacher.layer),
      weight: lesson.teacher.weight * UNLABELLED_STEP,
    };
    order.forEach((index, done) => {
      const sample = samples.get(index);
      withArena(() => {
        learnLabelled(arena, layer, sample, lesson.classWeights);
        if (teacher) learnUnlabelled(arena, layer, teacher.layer, widen(arena, unlabelledOf(sample)), teacher.weight);
      });
      if ((done + 1) % BATCH_FRAMES > 0) return;
      for (const part of ['weights', 'bias'] as const) addPenalty(arena, layer[part], initial[part], penalties[part]);
      optimiser.step(lesson.rate * oneCycle(done / order.length));
      context.progress(done + 1, order.length);
    });
    return { weights: takeMatrix(arena, layer.weights).values, bias: takeMatrix(arena, layer.bias).values };
  });
}
