import type { Vector3 } from '@depthcut/core/internal';
import { symmetricEigen } from '@depthcut/kernels';
import { coordinatesAlong, cross, DEGREE, dot, normalize, uprightAxes } from './vector';

/** Cameras indoors look a little downwards. */
const USUAL_UP: Vector3 = [0, -Math.cos(10 * DEGREE), -Math.sin(10 * DEGREE)];
/** For each round, how far a surface may be from level or from vertical and still count. */
const TOLERANCES = [45, 45, 30, 30, 15, 15, 15, 15].map((degrees) => degrees * DEGREE);
/** The last estimate counts as this share of level surfaces, which settles what one bare wall leaves open. */
const INERTIA = 0.01;
const STEEPEST_LOOK_UP = 20 * DEGREE;
const LEAST_CEILING_SHARE = 0.05;

/** The direction most along the level surfaces' normals and most across the vertical ones' (Gupta et al., 2013). */
function refine(normals: Float32Array, up: Vector3, tolerance: number): Vector3 {
  const [upX, upY, upZ] = up;
  const level = Math.cos(tolerance);
  const vertical = Math.sin(tolerance);
  let [xx, xy, xz, yy, yz, zz] = [0, 0, 0, 0, 0, 0];
  for (let index = 0; index < normals.length; index += 3) {
    const x = normals[index];
    const y = normals[index + 1];
    const z = normals[index + 2];
    const agreement = Math.abs(x * upX + y * upY + z * upZ);
    const sign = Number(agreement < vertical) - Number(agreement > level);
    xx += sign * x * x;
    xy += sign * x * y;
    xz += sign * x * z;
    yy += sign * y * y;
    yz += sign * y * z;
    zz += sign * z * z;
  }
  const inertia = (INERTIA * normals.length) / 3;
  const moments = [
    [xx, xy, xz],
    [xy, yy, yz],
    [xz, yz, zz],
  ].flatMap((row, i) => row.map((sum, j) => sum - inertia * up[i] * up[j]));
  const { vectors } = symmetricEigen({ rows: 3, columns: 3, values: Float32Array.from(moments) });
  const [x, y, z] = vectors.values.subarray(-3);
  return dot([x, y, z], up) < 0 ? [-x, -y, -z] : [x, y, z];
}

function settle(normals: Float32Array, start: Vector3): Vector3 {
  return TOLERANCES.reduce((up, tolerance) => refine(normals, up, tolerance), start);
}

/**
 * The direction against gravity, from unit normals stored as x, y, z, x, y, z …
 * It holds for a camera that looks down by up to about 70°. Beyond that, a table cannot be told from a wall.
 */
export function estimateUp(normals: Float32Array): Vector3 {
  const up = settle(normals, USUAL_UP);
  if (up[2] < Math.sin(STEEPEST_LOOK_UP)) return up;
  const ceiling = coordinatesAlong(normals, up).filter((agreement) => agreement < -Math.cos(15 * DEGREE));
  if (ceiling.length > (LEAST_CEILING_SHARE * normals.length) / 3) return up;
  // Looking steeply up at a wall with no ceiling in sight is far rarer than looking down at a table.
  return settle(normals, normalize(cross([1, 0, 0], up)));
}

/** The angle for `uprightAxes`, within ±45°, that lines the axes up with the vertical surfaces. */
export function wallAngle(normals: Float32Array, up: Vector3): number {
  const [along, , across] = uprightAxes(up);
  const cosines = coordinatesAlong(normals, along);
  const sines = coordinatesAlong(normals, across);
  let real = 0;
  let imaginary = 0;
  for (let index = 0; index < cosines.length; index++) {
    // The fourth power of the normal's level part, as a complex number, is the same for all four walls.
    const squareReal = cosines[index] ** 2 - sines[index] ** 2;
    const squareImaginary = 2 * cosines[index] * sines[index];
    real += squareReal ** 2 - squareImaginary ** 2;
    imaginary += 2 * squareReal * squareImaginary;
  }
  return Math.atan2(imaginary, real) / 4;
}
