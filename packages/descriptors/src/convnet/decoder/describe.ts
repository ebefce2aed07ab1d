import { createMatrix, joinColumns, rowOf, type Matrix } from '@depthcut/core/internal';
import { allocateMatrix, putMatrix, takeMatrix, withArena } from '@depthcut/kernels/internal';
import { blend, Pass, scaleInto, splittingLinks } from '@depthcut/learn/internal';
import type { DecoderWeights } from './fit';
import type { DecoderInput } from './input';
import { decoder, scaleGrid, SPLIT } from './network';
import type { DecoderOptions } from './options';

/** One penalty on a later layer's weights suits both parts at these sizes: the net's channels, and the passed vector. */
const OWN_GAIN = 0.5;
const PASSED_LENGTH = 10;

function lastColumns(matrix: Matrix, count: number): Matrix {
  const kept = createMatrix(matrix.rows, count);
  for (let row = 0; row < matrix.rows; row++)
    kept.values.set(rowOf(matrix, row).subarray(matrix.columns - count), row * count);
  return kept;
}

/** A row per output cell: the net's channels, then the backbone's last ones, standardised. */
export function describeCells(weights: DecoderWeights, options: DecoderOptions, input: DecoderInput): Matrix {
  const [coarse, fine] = [input.grid, scaleGrid(input.grid, SPLIT)].map((size) => ({ images: 1, ...size }));
  return withArena((arena) => {
    const pass = new Pass(arena, weights);
    const patches = { ...allocateMatrix(arena, input.patches.rows, input.patches.columns), grid: coarse };
    scaleInto(putMatrix(arena, input.patches), weights, patches.address);
    const own = decoder(pass, patches, { ...putMatrix(arena, input.channels), grid: fine }, options.width);
    blend(own, OWN_GAIN, own, 0);

    const count = Math.min(options.passed, patches.columns);
    if (count === 0) return takeMatrix(arena, own);
    const last = { ...putMatrix(arena, lastColumns(takeMatrix(arena, patches), count)), grid: coarse };
    blend(last, PASSED_LENGTH / Math.sqrt(count), last, 0);
    const passed = pass.addInto(pass.zeros(fine, count), last, splittingLinks(coarse));
    return joinColumns([takeMatrix(arena, own), takeMatrix(arena, passed)]);
  });
}
