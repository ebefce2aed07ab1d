// Features column by column: kept in a byte each for training, and brought to a common scale.
import type { Matrix, Samples } from '@depthcut/core/internal';
import { allocateMatrix, withArena, type ArenaMatrix } from '@depthcut/kernels/internal';
import { kernels } from '../kernels';

/** value · factor + offset, with a pair for each column. */
export type ColumnScale = { readonly factors: Float32Array; readonly offsets: Float32Array };

/** A matrix with each column's range cut into 256 steps; the scale turns the bytes back into values. */
export type ByteMatrix = ColumnScale & {
  readonly bytes: Uint8Array;
  /** Of the columns' true values. */
  readonly sums: Float32Array;
  readonly squares: Float32Array;
};

/** Standardised values are cut off here, so that a frame unlike any in training cannot drive a net far astray. */
const LIMIT = 8;

export function toByteMatrix({ rows, columns, values }: Matrix): ByteMatrix {
  const offsets = Float32Array.from({ length: columns }, (_, column) => values[column] ?? 0);
  const peaks = offsets.slice();
  const [sums, squares] = [new Float64Array(columns), new Float64Array(columns)];
  for (let row = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++) {
      const value = values[row * columns + column];
      if (value < offsets[column]) offsets[column] = value;
      if (value > peaks[column]) peaks[column] = value;
      sums[column] += value;
      squares[column] += value * value;
    }
  }
  const factors = peaks.map((peak, column) => (peak - offsets[column]) / 255);
  const inverses = factors.map((factor) => (factor > 1e-30 ? 1 / factor : 0));
  const bytes = new Uint8Array(values.length);
  for (let row = 0; row < rows; row++) {
    for (let column = 0, at = row * columns; column < columns; column++, at++) {
      bytes[at] = (values[at] - offsets[column]) * inverses[column] + 0.5;
    }
  }
  return { bytes, factors, offsets, sums: Float32Array.from(sums), squares: Float32Array.from(squares) };
}

/** The scale that gives each column of the samples mean 0 and deviation 1. A constant column becomes 0. */
export function fitStandardScale(samples: Samples<ByteMatrix>): ColumnScale {
  const columns = samples.get(0).sums.length;
  const [sums, squares] = [new Float64Array(columns), new Float64Array(columns)];
  let rows = 0;
  for (let index = 0; index < samples.count; index++) {
    const sample = samples.get(index);
    rows += sample.bytes.length / columns;
    sample.sums.forEach((sum, column) => (sums[column] += sum));
    sample.squares.forEach((square, column) => (squares[column] += square));
  }
  const factors = Float32Array.from(sums, (sum, column) => {
    const variance = squares[column] / rows - (sum / rows) ** 2;
    return variance > 1e-6 * (squares[column] / rows) ? 1 / Math.sqrt(variance) : 0;
  });
  return { factors, offsets: factors.map((factor, column) => (-factor * sums[column]) / rows) };
}

/** Writes the scaled `source` to `target`, and may spill up to three values past its end. */
export function scaleInto(source: ArenaMatrix, { factors, offsets }: ColumnScale, target: number): void {
  if (source.columns !== factors.length) {
    throw new Error(`it learned from ${factors.length} features, and the descriptors now give ${source.columns}.`);
  }
  withArena((arena) => {
    kernels().scaleColumns(
      source.address,
      source.rows,
      source.columns,
      arena.put(factors),
      arena.put(offsets),
      LIMIT,
      target,
    );
  });
}

/** The same for the chosen rows of a byte matrix. */
export function scaleBytesInto(matrix: ByteMatrix, rows: Int32Array, scale: ColumnScale, target: number): void {
  const columns = matrix.factors.length;
  withArena((arena) => {
    const bytes = arena.allocate(rows.length * columns, 1);
    const wide = allocateMatrix(arena, rows.length, columns);
    const gathered = arena.view(Uint8Array, bytes, rows.length * columns);
    rows.forEach((row, at) => gathered.set(matrix.bytes.subarray(row * columns, (row + 1) * columns), at * columns));
    kernels().widenBytes(bytes, rows.length * columns, wide.address);
    const factors = matrix.factors.map((factor, column) => factor * scale.factors[column]);
    const offsets = matrix.offsets.map((offset, column) => offset * scale.factors[column] + scale.offsets[column]);
    scaleInto(wide, { factors, offsets }, target);
  });
}
