import type { Vector3 } from '@depthcut/core/internal';

export const DEGREE = Math.PI / 180;

export function dot(a: Vector3, b: Vector3): number {
  return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

export function cross(a: Vector3, b: Vector3): Vector3 {
  return [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];
}

export function normalize([x, y, z]: Vector3): Vector3 {
  const length = Math.hypot(x, y, z);
  return [x / length, y / length, z / length];
}

/** Unit vectors at right angles. */
export type Axes = readonly [Vector3, Vector3, Vector3];

/** Right-handed, with `up` second. The first is the camera's x made level (its z, if x points up), then turned by `angle` towards the third. */
export function uprightAxes(up: Vector3, angle = 0): Axes {
  const third = normalize(cross(Math.abs(up[0]) < 0.9 ? [1, 0, 0] : [0, 0, 1], up));
  const along = combine([cross(up, third), up, third], [Math.cos(angle), 0, Math.sin(angle)]);
  return [along, up, cross(along, up)];
}

/** The vector with these coordinates along `axes`. */
export function combine([first, second, third]: Axes, [a, b, c]: Vector3): Vector3 {
  return [
    a * first[0] + b * second[0] + c * third[0],
    a * first[1] + b * second[1] + c * third[1],
    a * first[2] + b * second[2] + c * third[2],
  ];
}

/** The coordinate along `axis` of vectors stored as x, y, z, x, y, z … */
export function coordinatesAlong(
  vectors: Float32Array,
  [x, y, z]: Vector3,
  coordinates: Float32Array = new Float32Array(vectors.length / 3),
): Float32Array {
  for (let index = 0; index < coordinates.length; index++) {
    coordinates[index] = vectors[3 * index] * x + vectors[3 * index + 1] * y + vectors[3 * index + 2] * z;
  }
  return coordinates;
}
