import {
  createMatrix,
  defineStage,
  type DenseFeatures,
  type LabelMap,
  type MaskedFeatures,
  type Matrix,
  type RegionSet,
} from '@depthcut/core/internal';
import {
  addMultiple,
  putMatrix,
  roundUp,
  rowAddress,
  sumByGroup,
  sumOverRegions,
  takeMatrix,
  VECTOR_ALIGNMENT,
  withArena,
  zeroMatrix,
} from '@depthcut/kernels/internal';
import * as z from 'zod';
import { groupSamples, type SampleGroups } from './samples';

function divideRows(sums: Matrix, counts: Float32Array): Matrix {
  const { rows, columns, values } = sums;
  for (let row = 0; row < rows; row++) {
    for (let at = row * columns; at < (row + 1) * columns; at++) {
      const mean = values[at] / counts[row];
      values[at] = Number.isFinite(mean) ? mean : 0;
    }
  }
  return sums;
}

function sumBySuperpixel(vectors: Matrix, { groups, parts }: SampleGroups, count: number): Matrix {
  if (!parts) return sumByGroup(vectors, groups, count);
  return withArena((arena) => {
    const table = putMatrix(arena, vectors, roundUp(vectors.columns, VECTOR_ALIGNMENT));
    const sums = zeroMatrix(arena, count, table.columns);
    groups.forEach((group, part) =>
      addMultiple(rowAddress(sums, group), rowAddress(table, parts.rows[part]), parts.areas[part], table.columns),
    );
    return takeMatrix(arena, sums, vectors.columns);
  });
}

/** The mean vector of each region, or zeros where it holds no sample. Patches count by the area that it covers. */
export function poolAverage(input: DenseFeatures | MaskedFeatures, superpixels: LabelMap, regions: RegionSet): Matrix {
  if ('vectors' in input) {
    const samples = groupSamples(input, superpixels, regions);
    const sums = sumBySuperpixel(input.vectors, samples, superpixels.count);
    return divideRows(sumOverRegions(sums, regions), samples.regionCounts);
  }
  const sums = createMatrix(regions.count, input.columns);
  const counts = new Float32Array(regions.count);
  for (let region = 0; region < regions.count; region++) {
    const vectors = input.describe(region);
    counts[region] = vectors.rows;
    sums.values.set(sumByGroup(vectors, new Int32Array(vectors.rows), 1).values, region * sums.columns);
  }
  return divideRows(sums, counts);
}

export const average = defineStage({
  kind: 'pooler',
  id: 'average',
  version: 1,
  description: "The mean of a region's vectors.",
  needs: ['superpixels', 'regions'],
  options: z.strictObject({}),
  create: () => (inputs) => poolAverage(inputs.input, inputs.superpixels, inputs.regions),
});
