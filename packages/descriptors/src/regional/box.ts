import { createMatrix, defineStage, type Matrix, type Room } from '@depthcut/core/internal';
import * as z from 'zod';
import { trimmedExtent } from './quantiles';

/** The first columns of `regionExtents`: 0, 2.5, 5 and 7.5% of the points left out at each end. */
const TRIMS = 4;
const MEASURES = 11;
/** In metres. A view of one flat wall has no depth, and nothing could be measured against it. */
const NARROWEST_ROOM = 0.5;

/** The ten measures of a box that have a unit. */
function measureBox(length: number, height: number, width: number): number[] {
  const shortest = Math.min(length, height, width);
  const longest = Math.max(length, height, width);
  const sum = length + height + width;
  return [
    length * height * width,
    2 * (length * height + height * width + width * length),
    Math.sqrt(length ** 2 + height ** 2 + width ** 2),
    sum,
    shortest,
    sum - shortest - longest,
    longest,
    length,
    height,
    width,
  ];
}

/**
 * The 44 box values of Banica and Sminchisescu. For each of four trims: volume, surface, diagonal, sum of sides,
 * shortest, middle and longest side and the side along each axis, all over the room's own; then shortest over longest.
 */
export function describeBoxes(extents: readonly Matrix[], { min, max }: Room): Matrix {
  const roomSide = (axis: number): number => Math.max(max[axis] - min[axis], NARROWEST_ROOM);
  const room = measureBox(roomSide(0), roomSide(1), roomSide(2));
  const boxes = createMatrix(extents[0].rows, TRIMS * MEASURES);
  let at = 0;
  for (let region = 0; region < boxes.rows; region++) {
    for (let trim = 0; trim < TRIMS; trim++) {
      const [length, height, width] = extents.map((axis) => trimmedExtent(axis, region, trim));
      measureBox(length, height, width).forEach((measure, index) => (boxes.values[at++] = measure / room[index]));
      const longest = Math.max(length, height, width);
      boxes.values[at++] = longest > 0 ? Math.min(length, height, width) / longest : 1;
    }
  }
  return boxes;
}

export const box = defineStage({
  kind: 'descriptor',
  id: 'box',
  version: 1,
  description: "44 measures of the region's upright 3D box, against the room's size, with outliers trimmed four ways.",
  form: 'regional',
  needs: ['regionExtents', 'room'],
  options: z.strictObject({}),
  create: () => (inputs) => describeBoxes(inputs.regionExtents, inputs.room),
});
