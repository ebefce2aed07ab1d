import { nestTensors, tensorsUnder, type ClassList, type Truth, type View } from '@depthcut/core/internal';
import { toByteMatrix, type ByteMatrix } from '@depthcut/learn/internal';
import { countClasses, truthOnGrid } from '../grid';
import type { DecoderInput } from './input';
import { scaleGrid, SPLIT } from './network';

/** Labels to an output cell, along each side: a cell on an outline learns its mix of classes. */
export const LABELS_A_CELL = 2;

/** The byte matrix has a frame's patches, on a grid of `size`. Its channels are nested in it. */
export type PatchSample = ByteMatrix & {
  readonly size: Int32Array;
  /** From `truthOnGrid`. */
  readonly numbers: Uint16Array;
  readonly counts: Float32Array;
};

export function takeSample(
  { grid, patches, channels }: DecoderInput,
  truth: Truth,
  view: View,
  classes: ClassList,
): PatchSample {
  const numbers = truthOnGrid(truth, view, scaleGrid(grid, SPLIT * LABELS_A_CELL), classes);
  return {
    ...toByteMatrix(patches),
    ...nestTensors({ channels: toByteMatrix(channels) }),
    size: Int32Array.of(grid.width, grid.height),
    numbers,
    counts: countClasses(numbers, classes.length),
  };
}

export function channelsOf(sample: PatchSample): ByteMatrix {
  return tensorsUnder<ByteMatrix>(sample, 'channels');
}
