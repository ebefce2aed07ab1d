import type { DenseFeatures, Matrix, Size, View } from '@depthcut/core/internal';
import { takeMatrix, withArena, zeroMatrix, type Arena, type ArenaMatrix } from '@depthcut/kernels/internal';

/** Values after each local descriptor: nine of colour, four of location and two of scale. */
export const ADDED_COLUMNS = 15;

/** a and b of sRGB colours lie within this. */
const CHROMA_RANGE = 110;

/** In view pixels. */
export interface Box extends Size {
  readonly left: number;
  readonly top: number;
}

/** The samples of one size of a local descriptor. */
export interface Batch {
  /** In the view. */
  readonly pixels: Int32Array;
  /** The size in view pixels, or any number of that order which tells the sizes apart. */
  readonly scale: number;
  /** Writes a descriptor at the start of each zeroed row. It may spill zeros or junk into the added columns. */
  fill(arena: Arena, rows: ArenaMatrix): void;
}

export function wholeView({ width, height }: Size): Box {
  return { left: 0, top: 0, width, height };
}

/** 0 to 1, from red through green and blue. */
function hueOf(red: number, green: number, blue: number, brightest: number, range: number): number {
  if (range === 0) return 0;
  if (brightest === red) return (green - blue) / (6 * range) + (green < blue ? 1 : 0);
  return (brightest === green ? (blue - red) / range + 2 : (red - green) / range + 4) / 6;
}

function addColumns(
  { columns, values }: Matrix,
  firstRow: number,
  { pixels, scale }: Batch,
  view: View,
  box: Box,
): void {
  const [reds, greens, blues] = view.rgb;
  const [lightness, greenRed, blueYellow] = view.lab;
  for (let sample = 0; sample < pixels.length; sample++) {
    const pixel = pixels[sample];
    const red = reds[pixel] / 255;
    const green = greens[pixel] / 255;
    const blue = blues[pixel] / 255;
    const brightest = Math.max(red, green, blue);
    const range = brightest - Math.min(red, green, blue);
    const x = (pixel % view.width) + 0.5 - box.left;
    const y = Math.floor(pixel / view.width) + 0.5 - box.top;
    const longer = Math.max(box.width, box.height);
    let at = (firstRow + sample + 1) * columns - ADDED_COLUMNS;
    values[at++] = red;
    values[at++] = green;
    values[at++] = blue;
    values[at++] = hueOf(red, green, blue, brightest, range);
    values[at++] = brightest > 0 ? range / brightest : 0;
    values[at++] = brightest;
    values[at++] = lightness[pixel] / 100;
    values[at++] = 0.5 + greenRed[pixel] / (2 * CHROMA_RANGE);
    values[at++] = 0.5 + blueYellow[pixel] / (2 * CHROMA_RANGE);
    values[at++] = x / box.width;
    values[at++] = y / box.height;
    values[at++] = x / longer;
    values[at++] = y / longer;
    values[at++] = scale / (scale + box.width);
    values[at] = scale / (scale + box.height);
  }
}

/**
 * The batches' descriptors of `length` values, one under another, each followed by its pixel's RGB, HSV and Lab, its
 * place in the box, and its scale against the box. All added values lie in 0 to 1, even in a very thin box.
 */
export function describeBatches(batches: readonly Batch[], length: number, view: View, box: Box): DenseFeatures {
  const pixels = new Int32Array(batches.reduce((sum, batch) => sum + batch.pixels.length, 0));
  const firstRows: number[] = [];
  const vectors = withArena((arena) => {
    const { address, columns } = zeroMatrix(arena, pixels.length, length + ADDED_COLUMNS);
    let row = 0;
    for (const batch of batches) {
      const rows = batch.pixels.length;
      withArena(() => batch.fill(arena, { address: address + 4 * row * columns, rows, columns }));
      pixels.set(batch.pixels, row);
      firstRows.push(row);
      row += rows;
    }
    return takeMatrix(arena, { address, rows: row, columns });
  });
  batches.forEach((batch, index) => addColumns(vectors, firstRows[index], batch, view, box));
  return { vectors, pixels };
}

/** The view pixels under pixels of `detail`, which is twice as wide and high. */
export function detailToView(pixels: Int32Array, view: Size): Int32Array {
  const width = 2 * view.width;
  return pixels.map((pixel) => (Math.floor(pixel / width) >> 1) * view.width + ((pixel % width) >> 1));
}
