import {
  createMatrix,
  defineStage,
  type DenseFeatures,
  type LabelMap,
  type MaskedFeatures,
  type Matrix,
  type RegionSet,
} from '@depthcut/core/internal';
import { sumByGroup, sumOverRegions } from '@depthcut/kernels';
import * as z from 'zod';
import { groupSamples } from './samples';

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

/** The mean vector of each region, or zeros where it holds no sample. */
export function poolAverage(input: DenseFeatures | MaskedFeatures, superpixels: LabelMap, regions: RegionSet): Matrix {
  if ('vectors' in input) {
    const { groups, regionCounts } = groupSamples(input, superpixels, regions);
    return divideRows(sumOverRegions(sumByGroup(input.vectors, groups, superpixels.count), regions), regionCounts);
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
