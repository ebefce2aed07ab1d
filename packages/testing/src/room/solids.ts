import type { Vector3 } from '@depthcut/core/internal';
import type { RoomClassName } from './classes';
import type { Material } from './materials';

/** Room coordinates are metres from the far left corner of the floor: x right, y up, z towards the camera. */
export interface Bounds {
  readonly min: Vector3;
  readonly max: Vector3;
}

/** A box, or the ellipsoid that it encloses. */
export interface Solid extends Bounds {
  readonly round: boolean;
  readonly material: Material;
}

/** One labelled object. */
export interface Item extends Bounds {
  readonly className: RoomClassName;
  readonly solids: readonly Solid[];
}

export interface Hit {
  /** In lengths of the ray's direction. */
  readonly distance: number;
  readonly item: number;
  readonly solid: Solid;
}

type Span = readonly [from: number, to: number];

export function vector(component: (axis: number) => number): Vector3 {
  return [component(0), component(1), component(2)];
}

export function dot(first: Vector3, second: Vector3): number {
  return first[0] * second[0] + first[1] * second[1] + first[2] * second[2];
}

export function normalize(direction: Vector3): Vector3 {
  const length = Math.sqrt(dot(direction, direction));
  return [direction[0] / length, direction[1] / length, direction[2] / length];
}

export function box(x: Span, y: Span, z: Span, material: Material): Solid {
  return { min: [x[0], y[0], z[0]], max: [x[1], y[1], z[1]], round: false, material };
}

export function ellipsoid(x: Span, y: Span, z: Span, material: Material): Solid {
  return { ...box(x, y, z, material), round: true };
}

export function item(className: RoomClassName, ...solids: Solid[]): Item {
  const min = vector((axis) => Math.min(...solids.map((solid) => solid.min[axis])));
  const max = vector((axis) => Math.max(...solids.map((solid) => solid.max[axis])));
  return { className, solids, min, max };
}

/** Negative if the ray starts inside, infinite if it misses. */
function enterBox({ min, max }: Bounds, origin: Vector3, direction: Vector3): number {
  let enter = -Infinity;
  let leave = Infinity;
  for (let axis = 0; axis < 3; axis++) {
    const low = (min[axis] - origin[axis]) / direction[axis];
    const high = (max[axis] - origin[axis]) / direction[axis];
    enter = Math.max(enter, low < high ? low : high);
    leave = Math.min(leave, low < high ? high : low);
    if (enter > leave || leave < 0) return Infinity;
  }
  return enter;
}

function enterEllipsoid({ min, max }: Bounds, origin: Vector3, direction: Vector3): number {
  // In these coordinates the ellipsoid is the unit sphere.
  const start = vector((axis) => (2 * origin[axis] - min[axis] - max[axis]) / (max[axis] - min[axis]));
  const step = vector((axis) => (2 * direction[axis]) / (max[axis] - min[axis]));
  const discriminant = dot(start, step) ** 2 - dot(step, step) * (dot(start, start) - 1);
  return discriminant < 0 ? Infinity : (-dot(start, step) - Math.sqrt(discriminant)) / dot(step, step);
}

/** The first solid on a ray, nearer than `limit`. */
export function castRay(items: readonly Item[], origin: Vector3, direction: Vector3, limit: number): Hit | undefined {
  let hit: Hit | undefined;
  for (let index = 0; index < items.length; index++) {
    if (enterBox(items[index], origin, direction) >= limit) continue;
    for (const solid of items[index].solids) {
      let distance = enterBox(solid, origin, direction);
      if (solid.round && distance < limit) distance = enterEllipsoid(solid, origin, direction);
      if (distance <= 0 || distance >= limit) continue;
      limit = distance;
      hit = { distance, item: index, solid };
    }
  }
  return hit;
}

/** The outward unit normal at a point on the surface. */
export function normalAt({ min, max, round }: Solid, point: Vector3): Vector3 {
  const offset = vector((axis) => (2 * point[axis] - min[axis] - max[axis]) / (max[axis] - min[axis]));
  if (round) return normalize(vector((axis) => offset[axis] / (max[axis] - min[axis])));
  const farthest = Math.max(Math.abs(offset[0]), Math.abs(offset[1]), Math.abs(offset[2]));
  return normalize(vector((axis) => (Math.abs(offset[axis]) === farthest ? offset[axis] : 0)));
}

/** Metres from a point to the nearest point of a box. */
export function distanceTo({ min, max }: Bounds, point: Vector3): number {
  let squares = 0;
  for (let axis = 0; axis < 3; axis++) squares += Math.max(min[axis] - point[axis], 0, point[axis] - max[axis]) ** 2;
  return Math.sqrt(squares);
}
