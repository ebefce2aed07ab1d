import { createMatrix, defineStage, type MaskedFeatures, type Plane, type Products } from '@depthcut/core/internal';
import { withArena } from '@depthcut/kernels';
import * as z from 'zod';
import { Layer } from '../layer';
import { prepareSift, SIFT_LENGTH, siftGrid } from './dense-sift';
import { ADDED_COLUMNS, describeBatches, type Batch } from './enrich';
import { regionMasks, type RegionMask } from './region-masks';
import { SIFT_NORM } from './sift';

const NEEDS = ['view', 'detail', 'superpixels', 'regions'] as const;

type Inputs = Pick<Products, (typeof NEEDS)[number]>;

/** Luma inside the region is lifted clear of the black outside, so that the outline is always an edge. */
const LUMA_FACTOR = 0.6;
const LUMA_LIFT = 102;
/** Black pixels round the box, so that an outline along its side is an edge too. */
const MARGIN = 1;
/** Weighs the added scale, as in the code of second-order pooling. */
const SCALE_PER_BIN = 8;

const schema = z.strictObject({
  size: z
    .int()
    .min(8)
    .max(256)
    .default(24)
    .describe("The region's box is resampled to the area of a square with this many pixels a side."),
  step: z.int().min(1).max(16).default(2).describe('Resampled pixels between samples.'),
  binSizes: z
    .array(z.int().min(1).max(32))
    .min(1)
    .max(8)
    .default([2, 4])
    .describe('The side of a cell in resampled pixels. Each size gives a sample of its own at every place.'),
  root: z.boolean().default(true).describe('Take square roots, as RootSIFT does.'),
});

/** The plane, then its half, and so on down to one pixel. */
function buildPyramid(plane: Plane): Plane[] {
  return withArena((arena) => {
    const levels = [plane];
    for (let layer = Layer.of(arena, plane.values, plane); layer.count > 1;) {
      layer = layer.halve();
      levels.push({
        width: layer.width,
        height: layer.height,
        values: arena.take(Float32Array, layer.address, layer.count),
      });
    }
    return levels;
  });
}

function interpolate({ width, height, values }: Plane, x: number, y: number): number {
  const column = Math.max(0, Math.min(x, width - 1));
  const row = Math.max(0, Math.min(y, height - 1));
  const left = Math.floor(column);
  const top = Math.floor(row);
  const right = Math.ceil(column);
  const bottom = Math.ceil(row);
  const upper =
    values[top * width + left] + (column - left) * (values[top * width + right] - values[top * width + left]);
  const lower =
    values[bottom * width + left] + (column - left) * (values[bottom * width + right] - values[bottom * width + left]);
  return upper + (row - top) * (lower - upper);
}

interface Patch extends Plane {
  /** The view pixel under each pixel, or −1 outside the region. */
  readonly sources: Int32Array;
}

/** `zoom` is patch pixels per view pixel. */
function cutPatch(
  { superpixels }: Inputs,
  pyramid: readonly Plane[],
  { box, inside }: RegionMask,
  zoom: number,
): Patch {
  const [columns, rows] = [box.width, box.height].map((side) => Math.max(1, Math.round(side * zoom)));
  const [width, height] = [columns + 2 * MARGIN, rows + 2 * MARGIN];
  const level = Math.max(0, Math.min(Math.round(Math.log2(2 / zoom)), pyramid.length - 1));
  const levelZoom = 2 / 2 ** level;
  const values = new Float32Array(width * height);
  const sources = new Int32Array(width * height).fill(-1);
  for (let row = 0; row < rows; row++) {
    const y = box.top + ((row + 0.5) * box.height) / rows;
    for (let column = 0; column < columns; column++) {
      const x = box.left + ((column + 0.5) * box.width) / columns;
      const source = Math.floor(y) * superpixels.width + Math.floor(x);
      if (inside[superpixels.labels[source]] === 0) continue;
      const pixel = (row + MARGIN) * width + column + MARGIN;
      sources[pixel] = source;
      values[pixel] = LUMA_FACTOR * interpolate(pyramid[level], x * levelZoom - 0.5, y * levelZoom - 0.5) + LUMA_LIFT;
    }
  }
  return { width, height, values, sources };
}

/** SIFT of each region alone, on black and at a fixed size, so that it tells of shape as well as texture. */
export function describeMaskedSift(inputs: Inputs, settings: z.input<typeof schema> = {}): MaskedFeatures {
  const { size, step, binSizes, root } = schema.parse(settings);
  const pyramid = buildPyramid(inputs.detail);
  const maskOf = regionMasks(inputs.superpixels, inputs.regions);
  const columns = SIFT_LENGTH + ADDED_COLUMNS;
  return {
    columns,
    describe(region) {
      const mask = maskOf(region);
      if (!mask) return createMatrix(0, columns);
      const zoom = size / Math.sqrt(mask.box.width * mask.box.height);
      const patch = cutPatch(inputs, pyramid, mask, zoom);
      const grid = siftGrid(patch, step).filter((pixel) => patch.sources[pixel] >= 0);
      const pixels = grid.map((pixel) => patch.sources[pixel]);
      const batches = binSizes.map((binSize): Batch => ({
        pixels,
        scale: (SCALE_PER_BIN * binSize) / zoom,
        fill: (arena, rows) => prepareSift(arena, patch, { step, binSize, root, length: SIFT_NORM })(grid, rows),
      }));
      return describeBatches(batches, SIFT_LENGTH, inputs.view, mask.box).vectors;
    },
  };
}

export const maskedSift = defineStage({
  kind: 'descriptor',
  id: 'masked-sift',
  version: 1,
  description: 'SIFT of the region alone, on black and at a fixed size, with colour and location added: 143 values.',
  form: 'masked',
  needs: NEEDS,
  options: schema,
  create: (options) => (inputs) => describeMaskedSift(inputs, options),
});
