import { createMatrix, type Matrix, type Plane } from '@depthcut/core/internal';
import { withArena, zeroMatrix, type Arena, type ArenaMatrix } from '@depthcut/kernels/internal';
import { kernels } from '../kernels';
import { sampleGrid } from '../sample-grid';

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
  return sampleGrid(image, step, step >> 1).pixels;
}

/** Writes the descriptor of each of `pixels`, which lie on `siftGrid`, to the start of a row. */
type SiftWriter = (pixels: Int32Array, rows: ArenaMatrix) => void;

/** Sums an image's cells, which live as long as the arena's scope. */
export function prepareSift(arena: Arena, grey: Plane, options: SiftOptions): SiftWriter {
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
  return (pixels, { address, columns: stride }) =>
    withArena(() => {
      const corners = new Int32Array(pixels.length);
      for (let sample = 0; sample < pixels.length; sample++) {
        const y = Math.floor(pixels[sample] / width);
        corners[sample] = ((y - top) * columns + pixels[sample] - y * width - left) / pitch;
      }
      kernels().assembleSift(
        lattice,
        columns,
        spacing,
        arena.put(corners),
        pixels.length,
        root,
        length,
        address,
        stride,
      );
    });
}

/** Descriptors assembled at a time: few enough to stay in the cache until they are copied out. */
const STRIP = 256;

/** Upright SIFT (Lowe 2004) on a grid: for each pixel, 4×4 cells row by row, of eight directions from +x towards +y. */
export function denseSift(grey: Plane, options: SiftOptions): { vectors: Matrix; pixels: Int32Array } {
  const pixels = siftGrid(grey, options.step);
  const vectors = createMatrix(pixels.length, SIFT_LENGTH);
  withArena((arena) => {
    const write = prepareSift(arena, grey, options);
    const strip = zeroMatrix(arena, STRIP, SIFT_LENGTH);
    for (let first = 0; first < pixels.length; first += STRIP) {
      const part = pixels.subarray(first, first + STRIP);
      write(part, strip);
      vectors.values.set(arena.view(Float32Array, strip.address, part.length * SIFT_LENGTH), first * SIFT_LENGTH);
    }
  });
  return { vectors, pixels };
}
