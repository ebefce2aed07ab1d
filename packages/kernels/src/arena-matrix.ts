import type { Matrix } from '@depthcut/core';
import type { Address, Arena } from './arena';
import { kernels } from './kernels';

/** A row-major matrix in the arena. */
export interface ArenaMatrix {
  readonly address: Address;
  readonly rows: number;
  readonly columns: number;
}

export function roundUp(value: number, multiple: number): number {
  return Math.ceil(value / multiple) * multiple;
}

/** It may hold anything. */
export function allocateMatrix(arena: Arena, rows: number, columns: number): ArenaMatrix {
  return { address: arena.allocate(rows * columns), rows, columns };
}

export function zeroMatrix(arena: Arena, rows: number, columns: number): ArenaMatrix {
  return { address: arena.zeros(rows * columns), rows, columns };
}

/** Copies a matrix in, padding its rows with zeros to `columns`. */
export function putMatrix(arena: Arena, matrix: Matrix, columns = matrix.columns): ArenaMatrix {
  const address = arena.put(matrix.values);
  if (columns === matrix.columns) return { address, rows: matrix.rows, columns };
  const padded = zeroMatrix(arena, matrix.rows, columns);
  kernels().copyRows(address, matrix.columns, padded.address, columns, matrix.rows, matrix.columns);
  return padded;
}

/** Copies the first `columns` of a matrix out. */
export function takeMatrix(arena: Arena, matrix: ArenaMatrix, columns = matrix.columns): Matrix {
  const { rows } = matrix;
  let { address } = matrix;
  if (columns !== matrix.columns) {
    address = arena.allocate(rows * columns);
    kernels().copyRows(matrix.address, matrix.columns, address, columns, rows, columns);
  }
  return { rows, columns, values: arena.take(Float32Array, address, rows * columns) };
}
