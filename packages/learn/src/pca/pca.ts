import { createMatrix, joinColumns, rowOf, type Matrix, type Samples } from '@depthcut/core/internal';
import {
  allocateMatrix,
  multiply,
  multiplyAdd,
  putMatrix,
  sumByGroup,
  symmetricEigen,
  takeMatrix,
  withArena,
  zeroMatrix,
} from '@depthcut/kernels/internal';
import { kernels } from '../kernels';

/** x becomes axes·x + offsets. `axes` has a unit row for each offset, largest variance first. */
export type Projection = { readonly axes: Float32Array; readonly offsets: Float32Array };

/** A direction with less than this share of the largest variance is rounding: the samples do not span it. */
const LEAST_VARIANCE = 1e-6;

function meanOf(blocks: Samples<Matrix>): { mean: Float32Array; rows: number } {
  const sums = new Float64Array(blocks.get(0).columns);
  let rows = 0;
  for (let index = 0; index < blocks.count; index++) {
    const block = blocks.get(index);
    sumByGroup(block, new Int32Array(block.rows), 1).values.forEach((sum, column) => (sums[column] += sum));
    rows += block.rows;
  }
  return { mean: Float32Array.from(sums, (sum) => sum / Math.max(rows, 1)), rows };
}

function centre({ rows, columns, values }: Matrix, mean: Float32Array): Matrix {
  const centred = createMatrix(rows, columns);
  for (let at = 0; at < values.length;) {
    for (let column = 0; column < columns; column++, at++) centred.values[at] = values[at] - mean[column];
  }
  return centred;
}

/** The eigenvectors that the samples span, `size` at most. */
function leadingVectors(scatter: Matrix, size: number): Matrix {
  const { values, vectors } = symmetricEigen(scatter);
  const rows = Math.min(size, values.filter((value) => value > LEAST_VARIANCE * values[0]).length);
  return { ...vectors, rows, values: vectors.values.slice(0, rows * vectors.columns) };
}

/** With more samples than columns: from the covariance, which is summed a block at a time. */
function axesFromCovariance(blocks: Samples<Matrix>, columns: number, size: number): Matrix {
  const scatter = withArena((arena) => {
    const sum = zeroMatrix(arena, columns, columns);
    for (let index = 0; index < blocks.count; index++) {
      withArena(() => {
        const block = putMatrix(arena, blocks.get(index));
        multiplyAdd(block, block, sum, { transposeA: true });
      });
    }
    return takeMatrix(arena, sum);
  });
  return leadingVectors(scatter, size);
}

/** Columns multiplied at a time, so that the kernels' memory never holds all the samples. */
const STRIP = 1024;

function columnStrips(blocks: Samples<Matrix>, rows: number, columns: number): Matrix[] {
  const strips = Array.from({ length: Math.ceil(columns / STRIP) }, (_, strip) =>
    createMatrix(rows, Math.min(STRIP, columns - strip * STRIP)),
  );
  for (let index = 0, row = 0; index < blocks.count; index++) {
    const { values } = blocks.get(index);
    for (let at = 0; at < values.length; row++) {
      for (const strip of strips) strip.values.set(values.subarray(at, (at += strip.columns)), row * strip.columns);
    }
  }
  return strips;
}

/** With fewer: each axis is a mix of the samples, given by an eigenvector of their inner products. */
function axesFromSamples(blocks: Samples<Matrix>, rows: number, columns: number, size: number): Matrix {
  const strips = columnStrips(blocks, rows, columns);
  const products = createMatrix(rows, rows);
  for (const strip of strips) {
    multiply(strip, strip, { transposeB: true }).values.forEach((value, at) => (products.values[at] += value));
  }
  const mixes = leadingVectors(products, size);
  const axes = createMatrix(mixes.rows, columns);
  strips.forEach((strip, index) => {
    const part = multiply(mixes, strip);
    for (let axis = 0; axis < axes.rows; axis++) {
      axes.values.set(rowOf(part, axis), axis * columns + index * STRIP);
    }
  });
  for (let axis = 0; axis < axes.rows; axis++) {
    const values = rowOf(axes, axis);
    const length = Math.sqrt(values.reduce((sum, value) => sum + value * value, 0));
    for (let column = 0; column < columns; column++) values[column] /= length;
  }
  return axes;
}

/** Principal components of the rows of one or more blocks: `size` of them, or as many as the rows span. */
export function fitPca(blocks: Samples<Matrix>, size: number): Projection {
  const { mean, rows } = meanOf(blocks);
  const columns = mean.length;
  const centred = { count: blocks.count, get: (index: number): Matrix => centre(blocks.get(index), mean) };
  const axes =
    rows > columns ? axesFromCovariance(centred, columns, size) : axesFromSamples(centred, rows, columns, size);
  const offsets = new Float32Array(axes.rows).map(
    (_, axis) => -mean.reduce((sum, value, column) => sum + value * axes.values[axis * columns + column], 0),
  );
  return { axes: axes.values, offsets };
}

/** Axes multiplied at a time, which bounds the kernels' memory when they number thousands. */
const AXES_AT_ONCE = 256;

export function project({ axes, offsets }: Projection, matrix: Matrix): Matrix {
  const { rows, columns } = matrix;
  return withArena((arena) => {
    const input = putMatrix(arena, matrix);
    const projectOn = (first: number, count: number): Matrix => {
      const values = axes.subarray(first * columns, (first + count) * columns);
      const projected = allocateMatrix(arena, rows, count);
      kernels().repeatRow(arena.put(offsets.subarray(first, first + count)), count, rows, projected.address);
      multiplyAdd(input, putMatrix(arena, { rows: count, columns, values }), projected, { transposeB: true });
      return takeMatrix(arena, projected);
    };
    if (offsets.length <= AXES_AT_ONCE) return projectOn(0, offsets.length);
    const parts: Matrix[] = [];
    for (let first = 0; first < offsets.length; first += AXES_AT_ONCE) {
      parts.push(withArena(() => projectOn(first, Math.min(AXES_AT_ONCE, offsets.length - first))));
    }
    return joinColumns(parts);
  });
}
