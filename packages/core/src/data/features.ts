import { sumOf } from '../collections';
import type { Size } from './frame';

/** Row by row, with no padding. */
export interface Matrix {
  readonly rows: number;
  readonly columns: number;
  readonly values: Float32Array;
}

export function createMatrix(rows: number, columns: number): Matrix {
  return { rows, columns, values: new Float32Array(rows * columns) };
}

/** A view of one row. */
export function rowOf({ columns, values }: Matrix, row: number): Float32Array {
  return values.subarray(row * columns, (row + 1) * columns);
}

export function selectRows(matrix: Matrix, chosen: ArrayLike<number>): Matrix {
  const selected = createMatrix(chosen.length, matrix.columns);
  for (let row = 0; row < chosen.length; row++) selected.values.set(rowOf(matrix, chosen[row]), row * matrix.columns);
  return selected;
}

/** Matrices of equal height, side by side. */
export function joinColumns(blocks: readonly Matrix[]): Matrix {
  const width = sumOf(blocks, (block) => block.columns);
  const joined = createMatrix(blocks[0].rows, width);
  let left = 0;
  for (const { rows, columns, values } of blocks) {
    for (let row = 0; row < rows; row++) {
      joined.values.set(values.subarray(row * columns, (row + 1) * columns), row * width + left);
    }
    left += columns;
  }
  return joined;
}

/** Class probabilities on a grid that spans the frame: a row per cell, a column per class. */
export interface DenseScores extends Size {
  readonly scores: Matrix;
  /** In a model that was extended: the scores that it gave before, which its other stages still agree with. */
  readonly before?: Matrix;
}

/** A vector per sample point, once a frame. */
export interface DenseFeatures {
  readonly vectors: Matrix;
  /** The view pixel (`y * width + x`) at which each vector was taken. Several may share one. */
  readonly pixels: Int32Array;
  /** Where the vectors are the cells of one grid that spans the view, row by row. */
  readonly grid?: Size;
  /** Each vector stands for its whole cell of `grid`, and not for one point. Poolers then weigh it by area. */
  readonly patches?: boolean;
  /** One vector for the whole frame, such as a transformer's class token. */
  readonly summary?: Float32Array;
  /** A descriptor that also classifies, as a net does, passes this on to the resolver. */
  readonly evidence?: DenseScores;
}

/** A vector per sample point, anew for each region. */
export interface MaskedFeatures {
  readonly columns: number;
  /** The vectors of one row of the `regions` product; there may be none. */
  describe(region: number): Matrix;
}

/** What a descriptor of each form gives. A regional one has a row per region. */
export interface FeaturesByForm {
  dense: DenseFeatures;
  masked: MaskedFeatures;
  regional: Matrix;
}

export type DescriptorForm = keyof FeaturesByForm;
export type Features = FeaturesByForm[DescriptorForm];
