// The last layer of `convnet`: from a backbone's features to classes, cell by cell.
import { tensorsUnder, type Matrix } from '@depthcut/core/internal';
import { putMatrix, takeMatrix, withArena } from '@depthcut/kernels/internal';
import { applyDense, denseOf, putDense, softmax } from '@depthcut/learn/internal';

export type StoredLayer = { readonly weights: Float32Array; readonly bias: Float32Array };

/** A layer that was extended has the one that it started from nested in it, as `before`. This gives it too, last. */
export function layersIn(weights: StoredLayer): StoredLayer[] {
  const before = tensorsUnder<StoredLayer>(weights, 'before');
  return before.bias ? [weights, before] : [weights];
}

/** For each layer, a row of class probabilities for each vector. */
export function classifyCells(layers: readonly StoredLayer[], vectors: Matrix): Matrix[] {
  return withArena((arena) => {
    const input = putMatrix(arena, vectors);
    return layers.map((stored) => {
      const scores = applyDense(arena, putDense(arena, denseOf(stored)), input);
      softmax(scores);
      return takeMatrix(arena, scores);
    });
  });
}
