// Layers on matrices in the arena, with a row per sample.
import type { Matrix, Random } from '@depthcut/core/internal';
import {
  allocateMatrix,
  multiplyAdd,
  productOf,
  putMatrix,
  withArena,
  type Arena,
  type ArenaMatrix,
} from '@depthcut/kernels/internal';
import { kernels } from '../kernels';
import type { CellAmounts } from '../vote';
import type { Parameter } from './adamw';

/** `weights` has a row per input and a column per output; `bias` is one row. */
export interface Dense<Values> {
  readonly weights: Values;
  readonly bias: Values;
}

/** Normal weights of deviation `gain`/√inputs, and no bias. */
export function randomDense(inputs: number, outputs: number, gain: number, random: Random): Dense<Matrix> {
  const values = new Float32Array(inputs * outputs).map(() => (gain * random.normal()) / Math.sqrt(inputs));
  return denseOf({ weights: values, bias: new Float32Array(outputs) });
}

/** A layer from the flat arrays that a model stores. */
export function denseOf({ weights, bias }: Dense<Float32Array>): Dense<Matrix> {
  const columns = bias.length;
  return {
    weights: { rows: weights.length / columns, columns, values: weights },
    bias: { rows: 1, columns, values: bias },
  };
}

export function putDense(arena: Arena, { weights, bias }: Dense<Matrix>): Dense<ArenaMatrix> {
  return { weights: putMatrix(arena, weights), bias: putMatrix(arena, bias) };
}

export function applyDense(arena: Arena, { weights, bias }: Dense<ArenaMatrix>, input: ArenaMatrix): ArenaMatrix {
  const output = allocateMatrix(arena, input.rows, bias.columns);
  kernels().repeatRow(bias.address, bias.columns, input.rows, output.address);
  multiplyAdd(input, weights, output, { coarse: true });
  return output;
}

/** Adds to the layer's gradients, given the gradient at its output. */
export function addDenseGradient({ weights, bias }: Dense<Parameter>, input: ArenaMatrix, gradient: ArenaMatrix): void {
  multiplyAdd(input, gradient, weights.gradient, { transposeA: true, coarse: true });
  withArena((arena) => {
    const ones = { rows: 1, columns: input.rows, values: new Float32Array(input.rows).fill(1) };
    multiplyAdd(putMatrix(arena, ones), gradient, bias.gradient);
  });
}

/** The gradient at the layer's input, given that at its output. */
export function backThroughDense(arena: Arena, { weights }: Dense<ArenaMatrix>, gradient: ArenaMatrix): ArenaMatrix {
  return productOf(arena, gradient, weights, { transposeB: true, coarse: true });
}

export function rectify({ address, rows, columns }: ArenaMatrix): void {
  kernels().rectify(address, rows * columns);
}

export function dropOut({ address, rows, columns }: ArenaMatrix, rate: number, random: Random): void {
  const seeds = new Uint32Array(4).map(() => 1 + random.below(2 ** 32 - 1));
  withArena((arena) => kernels().dropOut(address, rows * columns, rate, arena.put(seeds)));
}

/** Takes a gradient back through `rectify` and then `dropOut`, which together gave `output`. */
export function backThroughRectifier(gradient: ArenaMatrix, output: ArenaMatrix, dropout = 0): void {
  kernels().gateGradient(gradient.address, output.address, output.rows * output.columns, 1 / (1 - dropout));
}

/** target = target · keep + source · factor. */
export function blend(target: ArenaMatrix, keep: number, source: ArenaMatrix, factor: number): void {
  kernels().blend(target.address, keep, source.address, factor, target.rows * target.columns);
}

/** Turns each row of scores into shares that sum to 1, in place. */
export function softmax({ address, rows, columns }: ArenaMatrix): void {
  kernels().softmaxRows(address, rows, columns);
}

/** Turns logits into the gradient of the cross-entropy −Σ amount·ln(share), in place, and returns that loss. */
export function crossEntropy(logits: ArenaMatrix, { cells, amounts }: CellAmounts): number {
  const { address, rows, columns } = logits;
  softmax(logits);
  return withArena((arena) => {
    const masses = new Float32Array(rows);
    const shares = arena.view(Float32Array, address, rows * columns);
    let loss = 0;
    for (let entry = 0; entry < cells.length; entry++) {
      masses[Math.floor(cells[entry] / columns)] += amounts[entry];
      loss -= amounts[entry] * Math.log(shares[cells[entry]]);
    }
    kernels().scaleRows(address, rows, columns, arena.put(masses));
    const gradient = arena.view(Float32Array, address, rows * columns);
    for (let entry = 0; entry < cells.length; entry++) gradient[cells[entry]] -= amounts[entry];
    return loss;
  });
}
