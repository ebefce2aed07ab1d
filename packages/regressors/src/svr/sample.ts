import { createMatrix, selectRows, type Matrix, type RegionSet, type Targets } from '@depthcut/core/internal';
import { sumOverRegions } from '@depthcut/kernels';
import { objectOverlaps, rowSums, toByteMatrix, type ByteMatrix } from '@depthcut/learn/internal';

/** The features of some regions of one frame, and a row of targets for each. */
export type OverlapSample = ByteMatrix & {
  readonly overlaps: Float32Array;
  /** Each region's place among the proposals, from 0; −1 for a true object. */
  readonly ranks: Int32Array;
};

/** A row per region and a column per class: its best IoU with an object of that class. */
export function classOverlaps(regions: RegionSet, targets: Targets): Matrix {
  const byObject = objectOverlaps(regions, targets);
  const { rows, columns, values } = createMatrix(regions.count, targets.classPixels.columns);
  targets.objectClasses.forEach((column, object) => {
    for (let region = 0; column >= 0 && region < rows; region++) {
      const at = region * columns + column;
      values[at] = Math.max(values[at], byObject.values[region * byObject.columns + object]);
    }
  });
  return { rows, columns, values };
}

export interface OverlapInputs {
  readonly features: Matrix;
  /** `proposalCount` proposals, best first, then the true objects. */
  readonly regions: RegionSet;
  readonly proposalCount: number;
  readonly targets: Targets;
}

/** Of the best `kept` proposals and the true objects, those that hold labelled pixels. */
export function takeOverlapSample(
  { features, regions, proposalCount, targets }: OverlapInputs,
  kept: number,
): OverlapSample {
  const labelled = rowSums(sumOverRegions(targets.classPixels, regions));
  const rows = [...labelled.keys()].filter(
    (region) => labelled[region] > 0 && (region < kept || region >= proposalCount),
  );
  return {
    ...toByteMatrix(selectRows(features, rows)),
    overlaps: selectRows(classOverlaps(regions, targets), rows).values,
    ranks: Int32Array.from(rows, (region) => (region < proposalCount ? region : -1)),
  };
}
