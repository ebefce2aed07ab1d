import { createMatrix, defineStage, rowOf, type Matrix, type Products } from '@depthcut/core/internal';
import { putMatrix, roundUp, sumByGroup, sumOverRegions, withArena, zeroMatrix } from '@depthcut/kernels/internal';
import * as z from 'zod';
import { kernels } from '../kernels';
import { EDGE_SUMS, INNER, NEIGHBOURS, OUTLINE, sumOutlines } from './outlines';

const NEEDS = ['channels', 'channelMeans', 'superpixels', 'boundaries', 'regions'] as const;

export type ContextScene = Pick<Products, (typeof NEEDS)[number]>;

/** The result's blocks, each as wide as the channels. The outline's values follow them. */
const [MEAN, DEVIATION, FIRST_SIDE, FRAME, BLOCKS] = [0, 1, 2, 5, 6];
const SIDES = [EDGE_SUMS.above, EDGE_SUMS.below, EDGE_SUMS.length];
const OUTLINE_VALUES = 11;

/** A row per superpixel: its pixels times its mean channels, times their mean squares, and its pixels alone. */
function channelSums({ channels: { vectors, pixels }, channelMeans, superpixels }: ContextScene): Matrix {
  const { count, sizes } = superpixels;
  const { columns } = vectors;
  const stride = roundUp(columns, 4);
  return withArena((arena) => {
    const means = putMatrix(arena, channelMeans, stride).address;
    const squares = zeroMatrix(arena, count, stride).address;
    const counts = arena.zeros(count);
    const [samples, labels] = [arena.put(vectors.values), arena.put(superpixels.labels)];
    kernels().addSquaredDeviations(
      samples,
      columns,
      arena.put(pixels),
      vectors.rows,
      labels,
      means,
      stride,
      squares,
      counts,
    );

    const deviations = arena.view(Float32Array, squares, count * stride);
    const sampleCounts = arena.view(Float32Array, counts, count);
    const sums = createMatrix(count, 2 * columns + 1);
    for (let superpixel = 0; superpixel < count; superpixel++) {
      const row = superpixel * sums.columns;
      const size = sizes[superpixel];
      const pixelsPerSample = size / Math.max(1, sampleCounts[superpixel]);
      for (let column = 0; column < columns; column++) {
        const mean = channelMeans.values[superpixel * columns + column];
        sums.values[row + column] = size * mean;
        sums.values[row + columns + column] =
          size * mean * mean + pixelsPerSample * deviations[superpixel * stride + column];
      }
      sums.values[row + 2 * columns] = size;
    }
    return sums;
  });
}

function outlineValues(sums: Float32Array, pixels: number): number[] {
  const mean = (part: number, value: number, over: number = EDGE_SUMS.length): number =>
    sums[part + value] / Math.max(1, sums[part + over]);
  const strengths = (part: number): number[] => [
    mean(part, EDGE_SUMS.strength),
    Math.sqrt(mean(part, EDGE_SUMS.strengthSquared)),
    mean(part, EDGE_SUMS.strong),
  ];
  return [
    ...strengths(OUTLINE),
    ...strengths(INNER),
    mean(OUTLINE, EDGE_SUMS.strengthAbove, EDGE_SUMS.above),
    mean(OUTLINE, EDGE_SUMS.strengthBelow, EDGE_SUMS.below),
    mean(OUTLINE, EDGE_SUMS.above),
    mean(OUTLINE, EDGE_SUMS.below),
    Math.log(1 + sums[OUTLINE + EDGE_SUMS.length] / Math.sqrt(pixels)),
  ];
}

/**
 * The channels' mean and deviation in each region, and their means over its neighbours above, below and all round and
 * over the frame; then boundary strength on its outline and inside it, and its compactness.
 * Neighbours count by the length of their contact. Where a side has none, the region's own mean stands in.
 */
export function describeContext(scene: ContextScene): Matrix {
  const { superpixels, regions, channelMeans } = scene;
  const { columns } = channelMeans;
  const table = channelSums(scene);
  const regionSums = sumOverRegions(table, regions);
  const frameSums = sumByGroup(table, new Int32Array(table.rows), 1).values;
  const frameMeans = frameSums.subarray(0, columns).map((sum) => sum / superpixels.labels.length);
  const outlines = sumOutlines(superpixels, scene.boundaries, channelMeans, regions);
  const sideStride = (outlines.columns - NEIGHBOURS) / SIDES.length;

  const result = createMatrix(regions.count, BLOCKS * columns + OUTLINE_VALUES);
  for (let region = 0; region < regions.count; region++) {
    const [row, sums, outline] = [rowOf(result, region), rowOf(regionSums, region), rowOf(outlines, region)];
    const pixels = Math.max(1, sums[2 * columns]);
    for (let column = 0; column < columns; column++) {
      const mean = sums[column] / pixels;
      row[MEAN * columns + column] = mean;
      row[DEVIATION * columns + column] = Math.sqrt(Math.max(0, sums[columns + column] / pixels - mean * mean));
    }
    for (let side = 0; side < SIDES.length; side++) {
      const contact = outline[OUTLINE + SIDES[side]];
      const [from, to] = [NEIGHBOURS + side * sideStride, (FIRST_SIDE + side) * columns];
      for (let column = 0; column < columns; column++) {
        row[to + column] = contact > 0 ? outline[from + column] / contact : row[MEAN * columns + column];
      }
    }
    row.set(frameMeans, FRAME * columns);
    row.set(outlineValues(outline, pixels), BLOCKS * columns);
  }
  return result;
}

export const context = defineStage({
  kind: 'descriptor',
  id: 'context',
  version: 1,
  description:
    'The channels in the region, in its neighbours and in the frame; boundary strength on its outline and inside.',
  form: 'regional',
  needs: NEEDS,
  options: z.strictObject({}),
  create: () => describeContext,
});
