import type { Matrix, Samples } from '@depthcut/core/internal';
import { roundUp, withArena, type Address, type Arena } from '@depthcut/kernels/internal';
import { kernels } from '../kernels';

/** Some training rows, usually one frame's. */
export type TreeSample = {
  /** One value: the number of features. */
  columns: Int32Array;
  /** Row by row. */
  features: Float32Array;
  targets: Float32Array;
  weights: Float32Array;
};

/** The given rows of a table, as a sample. */
export function selectTreeSample(
  { columns, values }: Matrix,
  targets: Float32Array,
  weights: Float32Array,
  rows: ArrayLike<number>,
): TreeSample {
  const features = new Float32Array(rows.length * columns);
  for (let index = 0; index < rows.length; index++) {
    features.set(values.subarray(rows[index] * columns, (rows[index] + 1) * columns), index * columns);
  }
  return {
    columns: Int32Array.of(columns),
    features,
    targets: Float32Array.from(rows, (row) => targets[row]),
    weights: Float32Array.from(rows, (row) => weights[row]),
  };
}

/** All training rows in the arena, a byte for each feature. */
export interface BinnedRows {
  readonly rows: number;
  /** The number of features. */
  readonly columns: number;
  /** Bytes in a row: `columns`, padded for the kernels. */
  readonly stride: number;
  readonly bins: Address;
  /** Per column, the upper end of each bin. */
  readonly thresholds: Float32Array;
  readonly targets: Float32Array;
  readonly weights: Float32Array;
}

/** About this many rows set the bins. */
const QUANTILE_ROWS = 16_384;

function findThresholds(samples: Samples<TreeSample>, rows: number, columns: number): Float32Array {
  const step = Math.ceil(rows / QUANTILE_ROWS);
  const seen = Array.from({ length: columns }, () => new Float32Array(Math.ceil(rows / step)));
  for (let index = 0, row = 0, taken = 0; index < samples.count; index++) {
    const { features, targets } = samples.get(index);
    for (; row < targets.length; row += step, taken++) {
      for (let column = 0; column < columns; column++) seen[column][taken] = features[row * columns + column];
    }
    row -= targets.length;
  }
  const binCount = kernels().treeBinCount();
  const thresholds = new Float32Array(columns * binCount).fill(Infinity);
  seen.forEach((values, column) => {
    values.sort();
    for (let bin = 0; bin < binCount - 1; bin++) {
      thresholds[column * binCount + bin] = values[Math.floor(((bin + 1) * values.length) / binCount)];
    }
  });
  return thresholds;
}

/** Bins each feature at its quantiles. Only one sample is held as floats at a time. */
export function binSamples(arena: Arena, samples: Samples<TreeSample>): BinnedRows {
  const [columns] = samples.get(0).columns;
  let rows = 0;
  for (let index = 0; index < samples.count; index++) rows += samples.get(index).targets.length;
  const thresholds =
    rows > 0 ? findThresholds(samples, rows, columns) : new Float32Array(columns * kernels().treeBinCount());
  const thresholdsAddress = arena.put(thresholds);
  const stride = roundUp(columns, 4);
  const bins = arena.zeros(rows * stride, 1);
  const targets = new Float32Array(rows);
  const weights = new Float32Array(rows);
  for (let index = 0, first = 0; index < samples.count; index++) {
    const sample = samples.get(index);
    const count = sample.targets.length;
    withArena(() => {
      kernels().binRows(arena.put(sample.features), count, columns, thresholdsAddress, bins + first * stride, stride);
    });
    targets.set(sample.targets, first);
    weights.set(sample.weights, first);
    first += count;
  }
  return { rows, columns, stride, bins, thresholds, targets, weights };
}
