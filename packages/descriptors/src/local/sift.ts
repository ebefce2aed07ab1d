import { defineStage, type DenseFeatures, type Plane, type View } from '@depthcut/core/internal';
import * as z from 'zod';
import { prepareSift, SIFT_LENGTH, siftGrid } from './dense-sift';
import { describeBatches, detailToView, wholeView, type Batch } from './enrich';

/** As in the code of second-order pooling, where it weighs SIFT against the added colour and location. */
export const SIFT_NORM = 2;
/** Likewise for the added scale. */
const SCALE_PER_BIN = 12;

const schema = z.strictObject({
  step: z.int().min(2).max(64).default(8).describe('Pixels between samples, at twice the resolution of the view.'),
  binSizes: z
    .array(z.int().min(1).max(32))
    .min(1)
    .max(8)
    .default([4, 8])
    .describe('The side of a cell in those pixels. Each size gives a sample of its own at every place.'),
  root: z.boolean().default(false).describe('Take square roots, as RootSIFT does.'),
});

export function describeSift(view: View, detail: Plane, settings: z.input<typeof schema> = {}): DenseFeatures {
  const { step, binSizes, root } = schema.parse(settings);
  const grid = siftGrid(detail, step);
  const pixels = detailToView(grid, view);
  const batches = binSizes.map((binSize): Batch => ({
    pixels,
    scale: SCALE_PER_BIN * binSize,
    fill: (arena, rows) => prepareSift(arena, detail, { step, binSize, root, length: SIFT_NORM })(grid, rows),
  }));
  return describeBatches(batches, SIFT_LENGTH, view, wholeView(view));
}

export const sift = defineStage({
  kind: 'descriptor',
  id: 'sift',
  version: 1,
  description: 'Upright SIFT on a grid, at several sizes, with colour and location added: 143 values.',
  form: 'dense',
  needs: ['view', 'detail'],
  options: schema,
  create: (options) => (inputs) => describeSift(inputs.view, inputs.detail, options),
});
