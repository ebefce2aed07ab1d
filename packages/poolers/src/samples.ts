import type { DenseFeatures, LabelMap, RegionSet } from '@depthcut/core/internal';
import { sumOverRegions } from '@depthcut/kernels';

export interface SampleGroups {
  /** The superpixel of each sample. */
  readonly groups: Int32Array;
  /** The number of samples in each region. */
  readonly regionCounts: Float32Array;
}

export function groupSamples({ pixels }: DenseFeatures, { labels, count }: LabelMap, regions: RegionSet): SampleGroups {
  const groups = new Int32Array(pixels.length);
  const counts = new Float32Array(count);
  for (let sample = 0; sample < pixels.length; sample++) {
    groups[sample] = labels[pixels[sample]];
    counts[groups[sample]]++;
  }
  return { groups, regionCounts: sumOverRegions({ rows: count, columns: 1, values: counts }, regions).values };
}
