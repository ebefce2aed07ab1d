import { defineStage, type DenseFeatures, type Size } from '@depthcut/core/internal';
import { putMatrix, takeMatrix, withArena } from '@depthcut/kernels';
import { Pass, toByteMatrix, type NetTensors } from '@depthcut/learn/internal';
import { SAMPLE_STEP } from '../../channels/channel';
import { sampleGrid } from '../../sample-grid';
import { countClasses, gridOf, outlinesOnGrid, truthOnGrid } from '../grid';
import type { GridSample } from './crops';
import { fitPyramid } from './fit';
import { pyramid, STRIDE } from './network';
import { PYRAMID_OPTIONS } from './options';
import { runShard } from './shard';

function describe(tensors: NetTensors, width: number, channels: DenseFeatures, view: Size): DenseFeatures {
  const vectors = withArena((arena) => {
    const input = { ...putMatrix(arena, channels.vectors), grid: { images: 1, ...gridOf(channels, view) } };
    return takeMatrix(arena, pyramid(new Pass(arena, tensors), input, width));
  });
  return { vectors, ...sampleGrid(view, STRIDE * SAMPLE_STEP) };
}

export const pyramidStage = defineStage({
  kind: 'descriptor',
  id: 'pyramid',
  version: 1,
  description:
    "A small convolutional net over the channels. It learns by telling a dataset's classes apart, and its features serve any others.",
  form: 'dense',
  needs: ['channels', 'view'],
  options: PYRAMID_OPTIONS,
  learning: {
    usesClasses: false,
    needs: ['truth'],
    options: Object.keys(PYRAMID_OPTIONS.shape),
    sampleOptions: [],
    augmented: true,
    collect({ channels, view, truth }, { classes }): GridSample {
      const grid = gridOf(channels, view);
      const numbers = truthOnGrid(truth, view, grid, classes);
      const size = Int32Array.of(grid.width, grid.height);
      const outlines = outlinesOnGrid(truth, view, grid, STRIDE);
      return {
        ...toByteMatrix(channels.vectors),
        size,
        numbers,
        outlines,
        counts: countClasses(numbers, classes.length),
      };
    },
    fit: (samples, context): Promise<NetTensors> => fitPyramid(samples, context),
    work: runShard,
  },
  create:
    ({ width }, { weights }) =>
    ({ channels, view }) =>
      describe(weights, width, channels, view),
});
