// The last layer of a net has a column per class.
import type { ClassList, Matrix } from '@depthcut/core/internal';
import { denseOf, type Dense } from './layers';

/** The bias of an output that is never chosen. */
export const SILENT = -60;

/** Each class's share of the pixels to a negative power, and 0 for a class that has none. */
export function balancingWeights(priors: Float32Array, power: number): Float32Array {
  return priors.map((share) => (share > 0 ? share ** -power : 0));
}

/** For each class, the position of its namesake in an earlier list, or −1. */
export function columnsOfSameName(classes: ClassList, earlier: ClassList): number[] {
  return classes.map(({ name }) => earlier.findIndex((known) => known.name.toLowerCase() === name.toLowerCase()));
}

/**
 * Gives output i of `target` the weights and bias of output `sources[i]` of `earlier`, unless that is negative, or
 * the output is silent: training could never wake it.
 */
export function copyOutputs(earlier: Dense<Matrix>, sources: readonly number[], target: Dense<Matrix>): void {
  for (const part of ['weights', 'bias'] as const) {
    const [from, to] = [earlier[part], target[part]];
    sources.forEach((source, column) => {
      if (source < 0 || earlier.bias.values[source] === SILENT) return;
      for (let row = 0; row < from.rows; row++) {
        to.values[row * to.columns + column] = from.values[row * from.columns + source];
      }
    });
  }
}

/** The layer whose output i is output `sources[i]` of `earlier`, and silent where that is negative. */
export function widenOutputs(earlier: Dense<Matrix>, sources: readonly number[]): Dense<Matrix> {
  const weights = new Float32Array(earlier.weights.rows * sources.length);
  const layer = denseOf({ weights, bias: new Float32Array(sources.length).fill(SILENT) });
  copyOutputs(earlier, sources, layer);
  return layer;
}
