import { selectRegions, selectRows, type Products, type RegionSet } from '@depthcut/core/internal';
import { sumOverRegions } from '@depthcut/kernels';
import { bestOverlaps, regionSizes, rowSums, toByteMatrix, type ByteMatrix } from '@depthcut/learn/internal';

/** One frame's regions that hold labelled pixels. The byte matrix has their features. */
export type RegionSample = ByteMatrix & {
  /** The rows of their region set. */
  readonly bits: Uint32Array;
  readonly superpixelCount: Int32Array;
  /** In view pixels. */
  readonly sizes: Float32Array;
  /** A row per region: the share of its pixels in each class. Unlabelled pixels make up the rest. */
  readonly classShares: Float32Array;
  readonly overlaps: Float32Array;
  /** The cells of a matrix of superpixels by classes that hold pixels, and their shares of the frame. */
  readonly cells: Int32Array;
  readonly amounts: Float32Array;
};

type SampleInputs = Pick<Products, 'features' | 'regions' | 'superpixels' | 'targets'>;

export function takeSample({ features, regions: all, superpixels, targets }: SampleInputs): RegionSample {
  const pixels = sumOverRegions(targets.classPixels, all);
  const kept = [...rowSums(pixels)].flatMap((labelled, region) => (labelled > 0 ? region : []));
  const regions = selectRegions(all, kept);

  const { columns, values } = selectRows(pixels, kept);
  const frameSizes = regionSizes(regions, targets.sizes);
  const framePixels = targets.sizes.reduce((sum, size) => sum + size);
  const cells: number[] = [];
  targets.classPixels.values.forEach((count, cell) => count > 0 && cells.push(cell));
  return {
    ...toByteMatrix(selectRows(features, kept)),
    bits: regions.bits,
    superpixelCount: Int32Array.of(regions.superpixelCount),
    sizes: regionSizes(regions, superpixels.sizes),
    classShares: values.map((count, at) => count / frameSizes[Math.floor(at / columns)]),
    overlaps: bestOverlaps(regions, targets),
    cells: Int32Array.from(cells),
    amounts: Float32Array.from(cells, (cell) => targets.classPixels.values[cell] / framePixels),
  };
}

export function regionsOf({ bits, sizes, superpixelCount: [superpixelCount] }: RegionSample): RegionSet {
  return { count: sizes.length, superpixelCount, words: bits.length / sizes.length, bits };
}
