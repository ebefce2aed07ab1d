import type { Camera, Size, Vector3 } from './frame';

/** One value per pixel. */
export interface Plane extends Size {
  readonly values: Float32Array;
}

/** Three planes of the view's size. */
export type Planes3 = readonly [Float32Array, Float32Array, Float32Array];

/** The frame resampled to the working resolution. Every other part of the scene lies on this grid. */
export interface View extends Size {
  readonly camera: Camera;
  /** Clockwise quarter turns that set the frame upright, if any. Points, normals and the room turn with it. */
  readonly turns?: number;
  /** `floor` measures heights from the room's floor even where the camera looks down at a table. */
  readonly ground?: 'auto' | 'floor';
  /** sRGB, 0 to 255. */
  readonly rgb: Planes3;
  /** CIE Lab; L runs from 0 to 100. */
  readonly lab: Planes3;
}

export interface FilledDepth {
  /** Metres, positive everywhere. */
  readonly z: Float32Array;
  /** 1 where the sensor measured, 0 where a hole was filled. */
  readonly measured: Uint8Array;
}

/** Unit normals that face the camera, as x, y and z planes. */
export interface Normals {
  readonly fine: Planes3;
  /** From a wider window: steadier, but rounder at creases. */
  readonly coarse: Planes3;
}

/** The upright frame of the scene, and its extent in that frame. */
export interface Room {
  /** Right-handed unit vectors: along the walls, up, and along the other walls. */
  readonly axes: readonly [along: Vector3, up: Vector3, across: Vector3];
  /** Metres from the camera along each axis, outliers left out. `min[1]` is the floor. */
  readonly min: Vector3;
  readonly max: Vector3;
}
