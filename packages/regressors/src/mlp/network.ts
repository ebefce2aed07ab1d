// Features → two rectified layers → a logit per class, and one for the region's overlap with its object.
import { createMatrix, type Matrix } from '@depthcut/core';
import { putMatrix, takeMatrix, withArena, type Arena, type ArenaMatrix } from '@depthcut/kernels/internal';
import {
  applyDense,
  denseOf,
  putDense,
  rectify,
  scaleInto,
  softmax,
  type ColumnScale,
  type Dense,
} from '@depthcut/learn/internal';

export const LAYER_NAMES = ['first', 'second', 'output'] as const;
type LayerName = (typeof LAYER_NAMES)[number];

export type LayerWeights = Readonly<Record<`${LayerName}.${keyof Dense<Matrix>}`, Float32Array>>;
export type MlpWeights = ColumnScale & LayerWeights & { readonly priors: Float32Array };

export function layersOf(stored: LayerWeights): Dense<Matrix>[] {
  return LAYER_NAMES.map((name) => denseOf({ weights: stored[`${name}.weights`], bias: stored[`${name}.bias`] }));
}

export function storeLayers(layers: readonly Dense<Matrix>[]): LayerWeights {
  const entries = LAYER_NAMES.flatMap((name, index) => [
    [`${name}.weights`, layers[index].weights.values],
    [`${name}.bias`, layers[index].bias.values],
  ]);
  return Object.fromEntries(entries) as LayerWeights;
}

/** Every layer's input, then the logits. `disturb` may change each input before its layer reads it. */
export function forward(
  arena: Arena,
  layers: readonly Dense<ArenaMatrix>[],
  input: ArenaMatrix,
  disturb?: (activation: ArenaMatrix) => void,
): ArenaMatrix[] {
  const activations = [input];
  layers.forEach((layer, index) => {
    if (index > 0) rectify(activations[index]);
    disturb?.(activations[index]);
    activations.push(applyDense(arena, layer, activations[index]));
  });
  return activations;
}

export interface Prediction {
  readonly scores: Matrix;
  readonly quality: Float32Array;
}

export function fromLogits({ rows, columns, values }: Matrix): Prediction {
  const scores = createMatrix(rows, columns - 1);
  const quality = new Float32Array(rows);
  for (let row = 0; row < rows; row++) {
    const last = (row + 1) * columns - 1;
    scores.values.set(values.subarray(row * columns, last), row * scores.columns);
    quality[row] = 1 / (1 + Math.exp(-values[last]));
  }
  return withArena((arena) => {
    const shares = putMatrix(arena, scores);
    softmax(shares);
    return { scores: takeMatrix(arena, shares), quality };
  });
}

export function predict(stored: MlpWeights, features: Matrix): Prediction {
  return withArena((arena) => {
    const layers = layersOf(stored).map((layer) => putDense(arena, layer));
    const raw = putMatrix(arena, features);
    const input = { ...raw, address: arena.allocate(features.values.length) };
    scaleInto(raw, stored, input.address);
    return fromLogits(takeMatrix(arena, forward(arena, layers, input)[layers.length]));
  });
}
