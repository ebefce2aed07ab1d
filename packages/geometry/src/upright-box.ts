import type { Box3, Planes3, Vector3 } from '@depthcut/core/internal';
import { fencedRange, trimmedRange } from './quantile';
import { triple } from './triple';
import { combine, coordinatesAlong, DEGREE, normalize, uprightAxes, type Axes } from './vector';

/** The share of points left out at each side while the heading is sought. */
const OUTLIER_SHARE = 0.02;
const POINTS_FOR_HEADING = 128;
const HEADING_STEPS = [15, 5, 1.5, 0.5].map((degrees) => degrees * DEGREE);

function thinOut(points: Float32Array, limit: number): Float32Array {
  const count = points.length / 3;
  if (count <= limit) return points;
  const kept = new Float32Array(3 * limit);
  for (let index = 0; index < limit; index++) {
    // Multiples of the golden ratio spread evenly, and never fall into step with the image's rows.
    const source = 3 * Math.floor(((index * 0.6180339887) % 1) * count);
    for (let axis = 0; axis < 3; axis++) kept[3 * index + axis] = points[source + axis];
  }
  return kept;
}

/**
 * How far the points lie from the nearest side of their rectangle, seen from above. A camera sees two sides of a box,
 * an L, for which the rectangle of least area is as likely to follow the diagonal.
 */
function distanceToSides(points: Float32Array, axes: Axes, [first, second, spare]: Planes3): number {
  spare.set(coordinatesAlong(points, axes[0], first));
  const [left, right] = trimmedRange(spare, OUTLIER_SHARE);
  spare.set(coordinatesAlong(points, axes[2], second));
  const [back, front] = trimmedRange(spare, OUTLIER_SHARE);
  const [halfLength, halfWidth] = [(right - left) / 2, (front - back) / 2];
  let sum = 0;
  for (let index = 0; index < first.length; index++) {
    const along = halfLength - Math.abs(first[index] - left - halfLength);
    const across = halfWidth - Math.abs(second[index] - back - halfWidth);
    // The lesser of the two, with no branch to mispredict.
    sum += Math.abs(along + across - Math.abs(along - across)) / 2;
  }
  return sum;
}

function bestHeading(points: Float32Array, up: Vector3): number {
  const scratch = triple(() => new Float32Array(points.length / 3));
  let best = 0;
  let least = distanceToSides(points, uprightAxes(up), scratch);
  HEADING_STEPS.forEach((step, round) => {
    const centre = best;
    for (const steps of round === 0 ? [-2, -1, 1, 2, 3] : [-1, 1]) {
      const distance = distanceToSides(points, uprightAxes(up, centre + steps * step), scratch);
      if (distance < least) [best, least] = [centre + steps * step, distance];
    }
  });
  return best;
}

/** The quaternion of the rotation whose columns are `axes`, from its largest component, where it is best conditioned. */
function quaternionOf([[xx, yx, zx], [xy, yy, zy], [xz, yz, zz]]: Axes): Box3['rotation'] {
  const multiples = [
    [1 + xx - yy - zz, xy + yx, xz + zx, zy - yz],
    [xy + yx, 1 - xx + yy - zz, yz + zy, xz - zx],
    [xz + zx, yz + zy, 1 - xx - yy + zz, yx - xy],
    [zy - yz, xz - zx, yx - xy, 1 + xx + yy + zz],
  ];
  const diagonal = multiples.map((row, index) => row[index]);
  const [x, y, z, w] = multiples[diagonal.indexOf(Math.max(...diagonal))];
  const length = Math.hypot(x, y, z, w);
  return [x / length, y / length, z / length, w / length];
}

/** The upright box of points stored as x, y, z, x, y, z …, with its longer level side first. Null for no points. */
export function uprightBox(points: Float32Array, up: Vector3): Box3 | null {
  if (points.length === 0) return null;
  const unitUp = normalize(up);
  const heading = bestHeading(thinOut(points, POINTS_FOR_HEADING), unitUp);
  const axes = uprightAxes(unitUp, heading);
  const ranges = triple((axis) => fencedRange(coordinatesAlong(points, axes[axis])));
  const middles = triple((axis) => (ranges[axis][0] + ranges[axis][1]) / 2);
  const center = combine(axes, middles);
  const [length, height, width] = ranges.map(([low, high]) => high - low);
  if (length >= width) return { center, size: [length, height, width], rotation: quaternionOf(axes) };
  return { center, size: [width, height, length], rotation: quaternionOf(uprightAxes(unitUp, heading + Math.PI / 2)) };
}
