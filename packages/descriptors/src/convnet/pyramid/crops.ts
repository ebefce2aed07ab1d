import type { NumericArray, Random, Size } from '@depthcut/core/internal';
import { rowAddress, type Address, type Arena } from '@depthcut/kernels/internal';
import { cellCount, scaleBytesInto, type ByteMatrix, type CellAmounts, type Maps } from '@depthcut/learn/internal';
import { disturbance } from '../disturbance';
import { truthOfBatch } from '../grid';
import { STRIDE } from './network';

/** One frame's channels, with each cell's numbers from `truthOnGrid` and `outlinesOnGrid`. */
export type GridSample = ByteMatrix & {
  readonly size: Int32Array;
  readonly numbers: Uint16Array;
  readonly outlines: Uint8Array;
  readonly counts: Float32Array;
};

export interface CropSettings {
  /** In cells; both sides are multiples of `STRIDE`. */
  readonly size: Size;
  readonly jitter: number;
  /** With it, crops are zoomed, and some pairs swap their right parts, so that a class is met in other surroundings. */
  readonly zooms: boolean;
  readonly classWeights: Float32Array;
}

export interface Batch {
  readonly input: Maps;
  /** Each names cells of a matrix with a row per output cell. The amounts sum to about 1. */
  readonly classes: CellAmounts;
  readonly outlines: CellAmounts;
}

/** What a cell inside an object counts for in the side task, and one on its outline. */
export const OUTLINE_WEIGHTS = Float32Array.of(0.5, 1.5);
/** The natural logarithm of the largest zoom. */
const ZOOM = 0.3;
const SWAP_CHANCE = 0.6;

/** For each position along a side of the crop, the frame's; it may lie outside the frame. */
function placeSide(length: number, frameLength: number, step: number, random: Random): Int32Array {
  const start = random.next() * (frameLength - length * step);
  return new Int32Array(length).map((_, at) => Math.floor(start + (at + 0.5) * step));
}

/** Where a crop's channels and numbers go. */
interface Target {
  readonly channels: Address;
  readonly numbers: Uint16Array;
  readonly outlines: Uint8Array;
}

/** Beyond the frame, its edge repeats unlabelled. */
function crop(sample: GridSample, { size, jitter, zooms }: CropSettings, target: Target, random: Random): void {
  const [width, height] = sample.size;
  const step = zooms ? Math.exp(ZOOM * (2 * random.next() - 1)) : 1;
  const [xs, ys] = [placeSide(size.width, width, step, random), placeSide(size.height, height, step, random)];
  const sources = new Int32Array(size.width * size.height);
  for (let row = 0, cell = 0; row < size.height; row++) {
    const y = Math.min(Math.max(ys[row], 0), height - 1);
    for (let column = 0; column < size.width; column++, cell++) {
      const x = Math.min(Math.max(xs[column], 0), width - 1);
      sources[cell] = y * width + x;
      if (x !== xs[column] || y !== ys[row]) continue;
      target.numbers[cell] = sample.numbers[y * width + x];
      target.outlines[cell] = sample.outlines[y * width + x];
    }
  }

  scaleBytesInto(sample, sources, disturbance(sample.factors.length, jitter, random), target.channels);
}

/** `pair` holds two crops, one after the other. They swap all from column `split` on. */
function swapRightParts(pair: NumericArray, { width, height }: Size, split: number): void {
  const cropLength = pair.length / 2;
  const rowLength = cropLength / height;
  for (let end = rowLength; end <= cropLength; end += rowLength) {
    const start = end - rowLength + (split * rowLength) / width;
    const first = pair.slice(start, end);
    pair.copyWithin(start, cropLength + start, cropLength + end);
    pair.set(first, cropLength + start);
  }
}

/** A random crop of each sample. */
export function cropBatch(arena: Arena, samples: readonly GridSample[], settings: CropSettings, random: Random): Batch {
  const { size, zooms, classWeights } = settings;
  const grid = { images: samples.length, ...size };
  const [rows, columns, cropCells] = [cellCount(grid), samples[0].factors.length, size.width * size.height];
  const input = { address: arena.allocate(rows * columns), rows, columns, grid };
  const [numbers, outlines] = [new Uint16Array(rows), new Uint8Array(rows)];
  samples.forEach((sample, image) => {
    const first = image * cropCells;
    const target = {
      channels: rowAddress(input, first),
      numbers: numbers.subarray(first),
      outlines: outlines.subarray(first),
    };
    crop(sample, settings, target, random);
  });

  for (let first = 0; zooms && first + 2 * cropCells <= rows; first += 2 * cropCells) {
    if (random.next() >= SWAP_CHANCE) continue;
    const split = Math.floor(size.width * (0.25 + 0.5 * random.next()));
    for (const all of [numbers, outlines]) swapRightParts(all.subarray(first, first + 2 * cropCells), size, split);
    swapRightParts(arena.view(Float32Array, rowAddress(input, first), 2 * cropCells * columns), size, split);
  }
  return {
    input,
    classes: truthOfBatch(numbers, size.width, STRIDE, classWeights),
    outlines: truthOfBatch(outlines, size.width, STRIDE, OUTLINE_WEIGHTS),
  };
}
