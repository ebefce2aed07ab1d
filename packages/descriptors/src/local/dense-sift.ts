import type { Matrix, Plane } from '@depthcut/core';
import { takeMatrix, withArena, type Arena, type ArenaMatrix } from '@depthcut/kernels';
import { kernels } from '../kernels';
import { gridPixels } from '../sample-grid';

export const SIFT_LENGTH = 128;

const CELLS = 4;
const BINS = 8;

export interface SiftOptions {
  /** Pixels between samples. */
  readonly step: number;
  /** The side of one of the 4×4 cells, in pixels. */
  readonly binSize: number;
  /** Take square roots, as RootSIFT does (Arandjelović and Zisserman 2012). */
  readonly root?: boolean;
  /** The Euclidean length of a descriptor; 1 by default. A flat patch gives zeros. */
  readonly length?: number;
}

function greatestCommonDivisor(first: number, second: number): number {
  return second === 0 ? first : greatestCommonDivisor(second, first % second);
}

/** The pixels at which SIFT is taken. */
export function siftGrid(image: Pick<Plane, 'width' | 'height'>, step: number): Int32Array {
  return gridPixels(image, step, step >> 1);
}

/** Writes the descriptor of each of `pixels`, which lie on `siftGrid`, to the start of a row. */
export function siftInto(arena: Arena, grey: Plane, pixels: Int32Array, options: SiftOptions, rows: ArenaMatrix): void {
  const { width, height } = grey;
  const { step, binSize, root = false, length = 1 } = options;
  const pitch = greatestCommonDivisor(step, binSize);
  const spacing = binSize / pitch;
  const [left, top] = [width, height].map((side) => Math.min(step >> 1, side - 1));
  const [columns, latticeRows] = [width - left, height - top].map(
    (span) => ((Math.ceil(span / step) - 1) * step) / pitch + (CELLS - 1) * spacing + 1,
  );

  // A cell weighs pixels by a triangle that reaches the centres of its neighbours.
  const firstCentre = (-(CELLS - 1) / 2) * binSize;
  const firstTap = Math.floor(firstCentre - binSize) + 1;
  const taps = Float32Array.from(
    { length: Math.ceil(firstCentre + binSize) - firstTap },
    (_, tap) => 1 - Math.abs(firstTap + tap - firstCentre) / binSize,
  );
  const lattice = arena.zeros(columns * latticeRows * BINS);
  kernels().sumSiftCells(
    arena.put(grey.values),
    width,
    height,
    arena.put(taps),
    taps.length,
    left + firstTap,
    top + firstTap,
    pitch,
    columns,
    latticeRows,
    lattice,
    arena.allocate(10 * (width + 4) + BINS * columns),
  );
  const corners = pixels.map((pixel) => ((Math.floor(pixel / width) - top) * columns + (pixel % width) - left) / pitch);
  kernels().assembleSift(
    lattice,
    columns,
    spacing,
    arena.put(corners),
    pixels.length,
    root,
    length,
    rows.address,
    rows.columns,
  );
}

/** Upright SIFT (Lowe 2004) on a grid: for each pixel, 4×4 cells row by row, of eight directions from +x towards +y. */
export function denseSift(grey: Plane, options: SiftOptions): { vectors: Matrix; pixels: Int32Array } {
  const pixels = siftGrid(grey, options.step);
  return withArena((arena) => {
    const rows = { address: arena.allocate(pixels.length * SIFT_LENGTH), rows: pixels.length, columns: SIFT_LENGTH };
    siftInto(arena, grey, pixels, options, rows);
    return { vectors: takeMatrix(arena, rows), pixels };
  });
}
