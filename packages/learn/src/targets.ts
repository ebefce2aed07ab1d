import {
  createMatrix,
  defineStage,
  DERIVATION,
  joinRegions,
  regionsFromMembers,
  type ClassList,
  type LabelMap,
  type Matrix,
  type RegionSet,
  type Targets,
  type Truth,
} from '@depthcut/core/internal';
import { sumOverRegions } from '@depthcut/kernels';

/** A superpixel joins a true object that has most of its labelled pixels, and at least this share of all. */
const LEAST_OBJECT_SHARE = 0.1;

/** Counts a frame's truth in each superpixel of `outlines`. */
export function countTargets(outlines: LabelMap, truth: Truth, classes: ClassList): Targets {
  const columnOfId = new Int32Array(65_536).fill(-1);
  classes.forEach(({ id }, column) => (columnOfId[id] = column));
  const classPixels = createMatrix(outlines.count, classes.length);
  const objectPixels = createMatrix(outlines.count, truth.objectCount);
  const objectSizes = new Float32Array(truth.objectCount);
  const objectClasses = new Int32Array(truth.objectCount).fill(-1);
  const sizes = new Float32Array(outlines.count);

  const { labels, objects } = truth;
  const superpixels = outlines.labels;
  for (let first = 0, end = 0; first < superpixels.length; first = end) {
    const [superpixel, label, object] = [superpixels[first], labels[first], objects[first]];
    while (
      end < superpixels.length &&
      superpixels[end] === superpixel &&
      labels[end] === label &&
      objects[end] === object
    )
      end++;
    const run = end - first;
    const column = columnOfId[label];
    sizes[superpixel] += run;
    if (column >= 0) classPixels.values[superpixel * classes.length + column] += run;
    if (object === 0) continue;
    objectPixels.values[superpixel * truth.objectCount + object - 1] += run;
    objectSizes[object - 1] += run;
    if (column >= 0) objectClasses[object - 1] = column;
  }
  return { classPixels, objectPixels, objectSizes, objectClasses, sizes };
}

export function rowSums({ rows, columns, values }: Matrix): Float32Array {
  const sums = new Float32Array(rows);
  for (let row = 0; row < rows; row++) {
    let sum = 0;
    for (let column = 0; column < columns; column++) sum += values[row * columns + column];
    sums[row] = sum;
  }
  return sums;
}

/** The pixels of each superpixel that have a class or lie on an object. */
export function labelledPixels({ classPixels, objectPixels }: Targets): Float32Array {
  const onObjects = rowSums(objectPixels);
  return rowSums(classPixels).map((withClass, superpixel) => Math.max(withClass, onObjects[superpixel]));
}

/** IoU with unlabelled pixels left out: a row per region and a column per object. */
export function objectOverlaps(regions: RegionSet, targets: Targets): Matrix {
  const labelled = { rows: regions.superpixelCount, columns: 1, values: labelledPixels(targets) };
  const regionSizes = sumOverRegions(labelled, regions).values;
  const overlaps = sumOverRegions(targets.objectPixels, regions);
  const { rows, columns, values } = overlaps;
  for (let region = 0; region < rows; region++) {
    for (let object = 0; object < columns; object++) {
      const shared = values[region * columns + object];
      if (shared > 0) values[region * columns + object] /= regionSizes[region] + targets.objectSizes[object] - shared;
    }
  }
  return overlaps;
}

/** Of values that are not negative. */
export function rowMaxima({ rows, columns, values }: Matrix): Float32Array {
  const best = new Float32Array(rows);
  for (let row = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++) best[row] = Math.max(best[row], values[row * columns + column]);
  }
  return best;
}

/** Each region's highest IoU with an object. */
export function bestOverlaps(regions: RegionSet, targets: Targets): Float32Array {
  return rowMaxima(objectOverlaps(regions, targets));
}

/** The true objects as sets of superpixels. An object too thin to win any superpixel is left out. */
export function trueRegions(targets: Targets): RegionSet {
  const { rows, columns, values } = targets.objectPixels;
  const labelled = labelledPixels(targets);
  const members = Array.from({ length: columns }, (): number[] => []);
  for (let superpixel = 0; superpixel < rows; superpixel++) {
    const least = Math.max(labelled[superpixel] / 2, LEAST_OBJECT_SHARE * targets.sizes[superpixel]);
    for (let object = 0; object < columns; object++) {
      if (values[superpixel * columns + object] > least) members[object].push(superpixel);
    }
  }
  const won = members.filter(({ length }) => length > 0);
  return regionsFromMembers(won, rows);
}

export const targetsStage = defineStage({
  ...DERIVATION,
  id: 'targets',
  description: "Counts a frame's true classes and objects in each superpixel.",
  needs: ['outlines', 'truth'],
  gives: 'targets',
  create:
    (_, { classes }) =>
    ({ outlines, truth }) =>
      countTargets(outlines, truth, classes),
});

export const regionsStage = defineStage({
  ...DERIVATION,
  id: 'regions',
  description: 'The regions to describe: the proposals and, in training, the true objects.',
  needs: ['proposals'],
  optional: ['targets'],
  gives: 'regions',
  create:
    () =>
    ({ proposals, targets }) =>
      targets ? joinRegions([proposals.regions, trueRegions(targets)]) : proposals.regions,
});
