import type { Frame, Vector3 } from '@depthcut/core/internal';
import { assert } from 'vitest';
import {
  backProject,
  centredCamera,
  createDepth,
  createView,
  estimateNormals,
  estimateRoom,
  toRoom,
  viewOptions,
} from '../src/internal';
import { DEGREE, dot } from '../src/vector';

export function present<Value>(value: Value | null | undefined): Value {
  assert(value);
  return value;
}

export function sceneOf(frame: Frame, options: object = {}) {
  const view = createView(frame, viewOptions.parse(options));
  const depth = createDepth(present(frame.depth), frame, view);
  const points = backProject(depth.z, view.camera);
  const normals = estimateNormals(depth.z, view.camera);
  const room = estimateRoom(points, normals.coarse, depth.measured, view);
  return { frame, view, depth, points, normals, room, roomPoints: toRoom(points, room) };
}

export const WIDTH = 120;
export const HEIGHT = 90;

/** A grey frame that is its own view. `depthAt` gets each pixel's ray and place. */
export function frameOf(depthAt: (ray: Vector3, x: number, y: number) => number) {
  const camera = centredCamera({ width: WIDTH, height: HEIGHT }, 259.4);
  const depth = new Float32Array(WIDTH * HEIGHT).map((_, pixel) => {
    const [x, y] = [pixel % WIDTH, Math.floor(pixel / WIDTH)];
    return depthAt([(x - camera.cx) / camera.fx, (y - camera.cy) / camera.fy, 1], x, y);
  });
  return { width: WIDTH, height: HEIGHT, camera, depth, color: new Uint8Array(3 * depth.length).fill(120) };
}

/** The depth along `ray` of a plane that faces the camera from `distance` away. */
export const planeDepth = (normal: Vector3, distance: number, ray: Vector3) => -distance / dot(normal, ray);

export const upWhenLookingDown = (degrees: number): Vector3 => [
  0,
  -Math.cos(degrees * DEGREE),
  -Math.sin(degrees * DEGREE),
];

export const degreesBetween = (a: Vector3, b: Vector3) => Math.acos(Math.min(dot(a, b), 1)) / DEGREE;
