// Linear SVR with the squared ε-insensitive loss, by coordinate descent on the dual (Ho and Lin 2012). Only a few frames
// are in memory at a time. Of the others, only the dual values of their support vectors are kept.
import { InputError, type FitContext, type Random, type Samples } from '@depthcut/core/internal';
import {
  addMultiple,
  dotProduct,
  productOf,
  roundUp,
  rowAddress,
  takeMatrix,
  VECTOR_ALIGNMENT,
  withArena,
  zeroMatrix,
  type Arena,
  type ArenaMatrix,
} from '@depthcut/kernels/internal';
import { fitStandardScale, scaleBytesInto, type ColumnScale } from '@depthcut/learn/internal';
import type { SvrOptions } from './options';
import type { OverlapSample } from './sample';

/** `weights` has a row per class, for features scaled by `factors` and `offsets`. */
export type SvrWeights = ColumnScale & { readonly weights: Float32Array; readonly biases: Float32Array };

/** The regions of this many frames are visited in one random order, since those of one frame are much alike. */
const MIXED_FRAMES = 6;
/** The constant feature that carries the bias, against the length of the others. */
const BIAS = 0.25;
/** A region lies on an object of a class if it overlaps it by more than this. */
const ON_OBJECT = 0.3;

/** The dual values that are not zero, by their cell in the frame's matrix of regions by classes. */
type Duals = Map<number, number>;

interface Problem {
  readonly scale: ColumnScale;
  readonly weights: ArenaMatrix;
  readonly bias: number;
  readonly epsilon: number;
  /** 1/(2C), and for each class the same for the regions on its objects. */
  readonly softness: number;
  readonly softnessOnObjects: Float64Array;
}

interface LoadedFrame {
  readonly rows: ArenaMatrix;
  readonly overlaps: Float32Array;
  readonly duals: Duals;
  /** From the weights as they were when the frame was loaded: good enough to tell which steps would do nothing. */
  readonly estimates: Float32Array;
}

function loadFrame(arena: Arena, { scale, weights, bias }: Problem, sample: OverlapSample, duals: Duals): LoadedFrame {
  const columns = scale.factors.length;
  const rows = zeroMatrix(arena, sample.overlaps.length / weights.rows, weights.columns);
  return withArena(() => {
    const packed = arena.allocate(rows.rows * columns);
    const everyRow = new Int32Array(rows.rows).map((_, row) => row);
    scaleBytesInto(sample, everyRow, scale, packed);
    const source = arena.view(Float32Array, packed, rows.rows * columns);
    const target = arena.view(Float32Array, rows.address, rows.rows * rows.columns);
    for (let row = 0; row < rows.rows; row++) {
      target.set(source.subarray(row * columns, (row + 1) * columns), row * rows.columns);
      target[row * rows.columns + columns] = bias;
    }
    const estimates = productOf(arena, rows, weights, { transposeB: true, coarse: true });
    return { rows, overlaps: sample.overlaps, duals, estimates: takeMatrix(arena, estimates).values };
  });
}

/** Minimises the dual exactly along this region's coordinate, for each class. */
function visitRegion(problem: Problem, { rows, overlaps, duals, estimates }: LoadedFrame, region: number): void {
  const { weights, epsilon } = problem;
  const features = rowAddress(rows, region);
  const lengthSquared = dotProduct(features, features, rows.columns);
  for (let column = 0, cell = region * weights.rows; column < weights.rows; column++, cell++) {
    const dual = duals.get(cell) ?? 0;
    if (dual === 0 && Math.abs(estimates[cell] - overlaps[cell]) <= epsilon) continue;
    const classWeights = rowAddress(weights, column);
    const softness = overlaps[cell] > ON_OBJECT ? problem.softnessOnObjects[column] : problem.softness;
    const error = dotProduct(classWeights, features, rows.columns) - overlaps[cell];
    const pull = dual * lengthSquared - error;
    const next = (Math.sign(pull) * Math.max(Math.abs(pull) - epsilon, 0)) / (lengthSquared + softness);
    if (next !== dual) addMultiple(classWeights, features, next - dual, rows.columns);
    if (next === 0) duals.delete(cell);
    else duals.set(cell, next);
  }
}

function visitFrames(problem: Problem, frames: readonly LoadedFrame[], random: Random): void {
  const regions = frames.flatMap((frame) =>
    Array.from({ length: frame.rows.rows }, (_, region) => ({ frame, region })),
  );
  for (const index of random.sample(regions.length, regions.length)) {
    visitRegion(problem, regions[index].frame, regions[index].region);
  }
}

/** How many regions lie on the objects of each class. */
function countOnObjects(samples: Samples<OverlapSample>, classCount: number): Float64Array {
  const counts = new Float64Array(classCount);
  let cells = 0;
  for (let index = 0; index < samples.count; index++) {
    const { overlaps } = samples.get(index);
    overlaps.forEach((overlap, cell) => (counts[cell % classCount] += Number(overlap > ON_OBJECT)));
    cells += overlaps.length;
  }
  if (cells === 0)
    throw new InputError('No region of any frame holds a labelled pixel: there is nothing to learn from.');
  return counts;
}

export function fitSvr(
  samples: Samples<OverlapSample>,
  context: Omit<FitContext<SvrOptions, SvrWeights>, 'checkpoint' | 'spread'>,
): SvrWeights {
  const { options, classes, random } = context;
  const counts = countOnObjects(samples, classes.length);
  const commonest = counts.reduce((most, count) => Math.max(most, count), 1);
  const scale = fitStandardScale(samples);
  const columns = scale.factors.length;
  // Standardised rows have a squared length of about `columns`.
  const lengthSquared = Math.max(columns, 1);
  const softness = lengthSquared / (2 * options.cost);
  const softnessOnObjects = counts.map((count) => softness * (Math.max(count, 1) / commonest) ** options.balance);
  const bias = BIAS * Math.sqrt(lengthSquared);
  const duals = Array.from({ length: samples.count }, (): Duals => new Map());

  return withArena((arena) => {
    const weights = zeroMatrix(arena, classes.length, roundUp(columns + 1, VECTOR_ALIGNMENT));
    const problem = { scale, weights, bias, epsilon: options.epsilon, softness, softnessOnObjects };
    for (let epoch = 0; epoch < options.epochs; epoch++) {
      const order = [...random.sample(samples.count, samples.count)];
      for (let done = 0; done < order.length; done += MIXED_FRAMES) {
        const chosen = order.slice(done, done + MIXED_FRAMES);
        withArena(() => {
          const frames = chosen.map((index) => loadFrame(arena, problem, samples.get(index), duals[index]));
          visitFrames(problem, frames, random);
        });
        context.progress(epoch * order.length + done + chosen.length, options.epochs * order.length);
      }
    }
    const { values } = takeMatrix(arena, weights);
    const biases = Float32Array.from(classes, (_, column) => bias * values[column * weights.columns + columns]);
    return { ...scale, weights: takeMatrix(arena, weights, columns).values, biases };
  });
}
