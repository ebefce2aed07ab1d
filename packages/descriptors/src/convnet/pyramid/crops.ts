import type { Random, Size } from '@depthcut/core';
import { rowAddress, type Arena } from '@depthcut/kernels';
import { cellCount, scaleBytesInto, type ByteMatrix, type CellAmounts, type Maps } from '@depthcut/learn';
import { STRIDE } from './network';

/** One frame's channels, with a class number for each cell as `truthOnGrid` gives them. */
export type GridSample = ByteMatrix & {
  readonly size: Int32Array;
  readonly numbers: Uint16Array;
  readonly counts: Float32Array;
};

export interface CropSettings {
  /** In cells; both sides are multiples of `STRIDE`. */
  readonly size: Size;
  readonly jitter: number;
  /** Without it, crops keep the frame's scale. */
  readonly zooms: boolean;
  readonly classWeights: Float32Array;
}

export interface Batch {
  readonly input: Maps;
  /** Cells of a matrix with a row per output cell. The amounts sum to about 1. */
  readonly truth: CellAmounts;
}

/** At `jitter` 1: the natural logarithm of the largest zoom, deviations in a channel's own units, and a chance. */
const ZOOM = 0.3;
const GAIN_NOISE = 0.1;
const LEVEL_NOISE = 0.15;
const LEFT_OUT = 0.05;

/** For each position along a side of the crop, the frame's; it may lie outside the frame. */
function placeSide(length: number, frameLength: number, step: number, random: Random): Int32Array {
  const start = random.next() * (frameLength - length * step);
  return new Int32Array(length).map((_, at) => Math.floor(start + (at + 0.5) * step));
}

/** A random crop of each sample. Beyond a frame's edge its last cells repeat, unlabelled. */
export function cropBatch(arena: Arena, samples: readonly GridSample[], settings: CropSettings, random: Random): Batch {
  const { size, jitter, zooms, classWeights } = settings;
  const grid = { images: samples.length, ...size };
  const [rows, columns] = [cellCount(grid), samples[0].factors.length];
  const input = { address: arena.allocate(rows * columns), rows, columns, grid };
  const truth = { cells: new Int32Array(rows), amounts: new Float32Array(rows) };
  let labelled = 0;

  samples.forEach((sample, image) => {
    const [width, height] = sample.size;
    const step = zooms ? Math.exp(ZOOM * jitter * (2 * random.next() - 1)) : 1;
    const [xs, ys] = [placeSide(size.width, width, step, random), placeSide(size.height, height, step, random)];
    const sources = new Int32Array(size.width * size.height);
    ys.forEach((wantedY, row) => {
      const y = Math.min(Math.max(wantedY, 0), height - 1);
      const firstOutput = Math.floor((image * size.height + row) / STRIDE) * (size.width / STRIDE);
      xs.forEach((wantedX, column) => {
        const x = Math.min(Math.max(wantedX, 0), width - 1);
        sources[row * size.width + column] = y * width + x;
        const number = x === wantedX && y === wantedY ? sample.numbers[y * width + x] : 0;
        if (number === 0) return;
        truth.cells[labelled] = (firstOutput + Math.floor(column / STRIDE)) * classWeights.length + number - 1;
        truth.amounts[labelled++] = classWeights[number - 1] / rows;
      });
    });

    const noise = (deviation: number): number => jitter * deviation * random.normal();
    const factors = sample.factors.map(() => (random.next() < jitter * LEFT_OUT ? 0 : 1 + noise(GAIN_NOISE)));
    const offsets = factors.map(() => noise(LEVEL_NOISE));
    scaleBytesInto(sample, sources, { factors, offsets }, rowAddress(input, image * sources.length));
  });
  return { input, truth: { cells: truth.cells.subarray(0, labelled), amounts: truth.amounts.subarray(0, labelled) } };
}
