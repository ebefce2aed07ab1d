// Convolution as a matrix product: each output cell's window is copied into one row, a band of cells at a time.
import {
  allocateMatrix,
  multiplyAdd,
  rowAddress,
  withArena,
  zeroMatrix,
  type Arena,
  type ArenaMatrix,
} from '@depthcut/kernels/internal';
import { kernels } from '../kernels';
import type { Parameter } from '../net/adamw';
import { cellCount, stridedGrid, windowCells, type Links, type Maps, type Window } from './cells';

/** Output cells in a band: few enough that their windows stay in cache. */
const BAND = 512;

interface Band {
  /** A row per output cell: its window's cells, each with all its channels. */
  readonly windows: ArenaMatrix;
  /** The rows of a matrix on the output grid that lie in the band. */
  readonly partOf: (matrix: ArenaMatrix) => ArenaMatrix;
  /** Where the list of the windows' cells lies, and its length. */
  readonly cells: readonly [address: number, count: number];
}

function forEachBand(input: Maps, window: Window, visit: (band: Band) => void): void {
  const taps = window.size ** 2;
  const allCells = windowCells(input.grid, window);
  for (let first = 0; first * taps < allCells.length; first += BAND) {
    withArena((arena) => {
      const listed = allCells.subarray(first * taps, (first + BAND) * taps);
      const [rows, columns] = [listed.length / taps, taps * input.columns];
      const cells = [arena.put(listed), listed.length] as const;
      const windows = allocateMatrix(arena, rows, columns);
      kernels().gatherRows(input.address, input.columns, ...cells, windows.address);
      visit({ windows, cells, partOf: (matrix) => ({ ...matrix, address: rowAddress(matrix, first), rows }) });
    });
  }
}

function isPointwise({ size, stride = 1 }: Window): boolean {
  return size === 1 && stride === 1;
}

/** `weights` has a row per cell of the window and input channel, and a column per output channel. */
export function convolve(arena: Arena, input: Maps, weights: ArenaMatrix, window: Window): Maps {
  const grid = stridedGrid(input.grid, window);
  const output = { ...zeroMatrix(arena, cellCount(grid), weights.columns), grid };
  if (isPointwise(window)) multiplyAdd(input, weights, output, { coarse: true });
  else {
    forEachBand(input, window, ({ windows, partOf }) =>
      multiplyAdd(windows, weights, partOf(output), { coarse: true }),
    );
  }
  return output;
}

/** Adds to the weights' gradient and, if there is one, to the input's, given the gradient at the output. */
export function backThroughConvolution(
  input: Maps,
  weights: Parameter,
  window: Window,
  gradient: ArenaMatrix,
  inputGradient?: ArenaMatrix,
): void {
  if (isPointwise(window)) {
    multiplyAdd(input, gradient, weights.gradient, { transposeA: true, coarse: true });
    if (inputGradient) multiplyAdd(gradient, weights, inputGradient, { transposeB: true, coarse: true });
    return;
  }
  forEachBand(input, window, ({ windows, partOf, cells }) => {
    multiplyAdd(windows, partOf(gradient), weights.gradient, { transposeA: true, coarse: true });
    if (!inputGradient) return;
    // The windows' gradient takes their place.
    withArena((arena) => arena.view(Float32Array, windows.address, windows.rows * windows.columns).fill(0));
    multiplyAdd(partOf(gradient), weights, windows, { transposeB: true, coarse: true });
    kernels().addRows(windows.address, 0, inputGradient.address, ...cells, input.columns, 1);
  });
}

export function addAlongLinks(source: ArenaMatrix, { from, to, factor }: Links, target: ArenaMatrix): void {
  withArena((arena) => {
    const [sourceRows, targetRows] = [arena.put(from), arena.put(to)];
    kernels().addRows(source.address, sourceRows, target.address, targetRows, from.length, source.columns, factor);
  });
}
