import type { Vector3 } from '@depthcut/core';
import { selectQuantile } from './quantile';
import { DEGREE } from './vector';

const FACING_UP = Math.cos(25 * DEGREE);
/** Metres within which points lie on one level surface. */
const LEVEL_THICKNESS = 0.06;
/** A level surface supports the scene if it fills this much of the picture, and the camera looks down at it. */
const SUPPORT_SHARE = 0.35;
const LOOKING_DOWN = Math.sin(40 * DEGREE);
/** Looking down by less is enough where nothing is seen below the surface. */
const GLANCING_DOWN = Math.sin(25 * DEGREE);
/** The least share of the picture that shows a floor. */
const FLOOR_SHARE = 0.004;
/** Metres. A room's floor lies at least the first below the camera, and is taken to lie the second below if unseen. */
const LOWEST_CAMERA = 0.9;
const USUAL_CAMERA = 1.3;

/**
 * The height, relative to the camera, from which heights are measured: the table that the camera looks down at, else
 * the floor that it sees, else where a floor usually is. `lowest` is the least of `heights`, outliers left out.
 */
export function groundLevel(heights: Float32Array, normalsUp: Float32Array, lowest: number, up: Vector3): number {
  const levels = heights.filter((_, index) => normalsUp[index] > FACING_UP);
  const shareAt = (level: number, thickness: number): number =>
    levels.reduce((count, height) => count + Number(Math.abs(height - level) < thickness), 0) / heights.length;

  if (levels.length > 0) {
    const main = selectQuantile(levels, 0.5);
    const leastPitch = main - lowest < 2 * LEVEL_THICKNESS ? GLANCING_DOWN : LOOKING_DOWN;
    if (-up[2] > leastPitch && shareAt(main, LEVEL_THICKNESS) >= SUPPORT_SHARE) return main;
  }
  const floorSeen = lowest < -LOWEST_CAMERA && shareAt(lowest, 2 * LEVEL_THICKNESS) >= FLOOR_SHARE;
  return floorSeen ? lowest : Math.min(lowest, -USUAL_CAMERA);
}
