import { defineStage, type DenseFeatures, type Plane, type View } from '@depthcut/core/internal';
import { withArena } from '@depthcut/kernels';
import * as z from 'zod';
import { kernels } from '../kernels';
import { describeBatches, detailToView, wholeView, type Batch } from './enrich';

/** A bin for each run of 1 to 7 brighter neighbours at each of 8 starts, one for none or all, and one for the rest. */
const BINS = 58;
const FLAT_BIN = 56;
const OTHER_BIN = 57;
/** Weighs the added scale, as in the code of second-order pooling. */
const SCALE_PER_PIXEL = 12;

const schema = z.strictObject({
  cellSizes: z
    .array(z.int().min(2).max(64))
    .min(1)
    .max(8)
    .default([6, 10])
    .describe('The sides of the cells, in pixels at twice the resolution of the view. Each size tiles the image.'),
});

function binsOfPatterns(): Uint8Array {
  const bins = new Uint8Array(256).fill(OTHER_BIN);
  bins[0] = bins[255] = FLAT_BIN;
  for (let length = 1; length < 8; length++) {
    for (let start = 0; start < 8; start++) {
      const run = ((1 << length) - 1) << start;
      bins[(run | (run >> 8)) & 255] = 8 * (length - 1) + start;
    }
  }
  return bins;
}

/** With the edge pixels repeated once all round. */
function pad({ width, height, values }: Plane): Float32Array {
  const padded = new Float32Array((width + 2) * (height + 2));
  for (let y = 0; y < height + 2; y++) {
    const from = Math.max(0, Math.min(y - 1, height - 1)) * width;
    const to = y * (width + 2);
    padded.set(values.subarray(from, from + width), to + 1);
    padded[to] = values[from];
    padded[to + width + 1] = values[from + width - 1];
  }
  return padded;
}

function cellCentres({ width, height }: Plane, cell: number): Int32Array {
  const columns = Math.ceil(width / cell);
  const middle = (index: number, side: number): number => (index * cell + Math.min((index + 1) * cell, side)) >> 1;
  return new Int32Array(columns * Math.ceil(height / cell)).map(
    (_, index) => middle(Math.floor(index / columns), height) * width + middle(index % columns, width),
  );
}

/** Uniform local binary patterns (Ojala, Pietikäinen and Mäenpää 2002): the square roots of their shares in each cell. */
export function describeLbp(view: View, detail: Plane, settings: z.input<typeof schema> = {}): DenseFeatures {
  const { width, height } = detail;
  return withArena((arena) => {
    const patterns = arena.allocate(width * height);
    const bins = arena.put(binsOfPatterns());
    kernels().binaryPatterns(arena.put(pad(detail)), width, height, patterns);
    const batches = schema.parse(settings).cellSizes.map((cell): Batch => ({
      pixels: detailToView(cellCentres(detail, cell), view),
      scale: SCALE_PER_PIXEL * cell,
      fill: (_, rows) => kernels().countPatterns(patterns, width, height, cell, bins, BINS, rows.address, rows.columns),
    }));
    return describeBatches(batches, BINS, view, wholeView(view));
  });
}

export const lbp = defineStage({
  kind: 'descriptor',
  id: 'lbp',
  version: 1,
  description:
    'Histograms of uniform local binary patterns in square cells, with colour and location added: 73 values.',
  form: 'dense',
  needs: ['view', 'detail'],
  options: schema,
  create: (options) => (inputs) => describeLbp(inputs.view, inputs.detail, options),
});
