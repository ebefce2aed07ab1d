import { createMatrix, type DenseFeatures, type Features, type Matrix, type Size } from '@depthcut/core/internal';
import { cellsUnder } from '@depthcut/geometry/internal';
import { sumByGroup, toMeans } from '@depthcut/kernels/internal';
import { CHANNEL_NAMES } from '../../channels/channels';
import { asDense, gridOf } from '../grid';
import { scaleGrid, SPLIT } from './network';

/** What the net reads of one frame. `channels` lie on a grid that is `SPLIT` times finer than the patches'. */
export interface DecoderInput {
  readonly grid: Size;
  readonly patches: Matrix;
  readonly channels: Matrix;
}

/** The mean of the vectors under each cell of another grid. */
function averageOnto(grid: Size, vectors: Matrix, own: Size): Matrix {
  const finest = { width: Math.max(grid.width, own.width), height: Math.max(grid.height, own.height) };
  const cells = cellsUnder(grid, finest);
  const counts = new Int32Array(grid.width * grid.height);
  for (const cell of cells) counts[cell]++;
  return toMeans(sumByGroup(vectors, cells, counts.length, cellsUnder(own, finest)), counts);
}

export function readInput({
  backbone,
  channels,
  view,
}: {
  backbone: Features;
  channels?: DenseFeatures;
  view: Size;
}): DecoderInput {
  const features = asDense(backbone);
  const grid = gridOf(features, view);
  const fine = scaleGrid(grid, SPLIT);
  return {
    grid,
    patches: features.vectors,
    channels: channels
      ? averageOnto(fine, channels.vectors, gridOf(channels, view))
      : createMatrix(fine.width * fine.height, CHANNEL_NAMES.length),
  };
}
