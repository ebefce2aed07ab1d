// From straight above, a table looks like a wall. Near, and with nothing level in sight, it is taken for a table.
import type { Vector3 } from '@depthcut/core/internal';
import { selectQuantile } from './quantile';
import { triple } from './triple';
import { coordinatesAlong, DEGREE, normalize } from './vector';

const TOWARDS_CAMERA: Vector3 = [0, 0, -1];
/** For each round, how far a normal may be from the plane's and still count. */
const TOLERANCES = [35, 25, 20, 20].map((degrees) => Math.cos(degrees * DEGREE));
const LEVEL = Math.cos(20 * DEGREE);
/** Shares of the picture: more that is level shows a room, and less of the plane is no support. */
const MOST_LEVEL_SHARE = 0.05;
const LEAST_PLANE_SHARE = 0.5;
/** Metres. */
const FARTHEST_TABLE = 2;

/**
 * The normal of the table that the camera looks straight down at, if it seems to. `roomUp` is the direction that a room
 * would have. Points and normals are stored as x, y, z, x, y, z …
 */
export function overheadUp(points: Float32Array, normals: Float32Array, roomUp: Vector3): Vector3 | undefined {
  const count = normals.length / 3;
  const level = coordinatesAlong(normals, roomUp).filter((agreement) => Math.abs(agreement) > LEVEL);
  if (level.length > MOST_LEVEL_SHARE * count) return undefined;

  let up = TOWARDS_CAMERA;
  let onPlane: number[] = [];
  for (const tolerance of TOLERANCES) {
    const agreements = coordinatesAlong(normals, up);
    onPlane = [...agreements.keys()].filter((index) => agreements[index] > tolerance);
    if (onPlane.length < LEAST_PLANE_SHARE * count) return undefined;
    up = normalize(triple((axis) => onPlane.reduce((sum, index) => sum + normals[3 * index + axis], 0)));
  }
  const distances = Float32Array.from(onPlane, (index) => points[3 * index + 2]);
  return selectQuantile(distances, 0.5) < FARTHEST_TABLE ? up : undefined;
}
