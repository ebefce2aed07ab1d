// Where heights start. All heights here are metres above the camera, and `lowest` is the scene's, outliers left out.
import type { Vector3 } from '@depthcut/core/internal';
import { DEGREE } from './vector';

const FACING_UP = Math.cos(25 * DEGREE);
/** Metres within which points lie on one level surface. */
const THICKNESS = 0.1;
/** A level surface supports the scene if it fills this much of the picture, and the camera looks down at it. */
const SUPPORT_SHARE = 0.35;
const LOOKING_DOWN = Math.sin(40 * DEGREE);
/** Looking down by less is enough where nothing is seen below the surface. */
const GLANCING_DOWN = Math.sin(25 * DEGREE);
/** The least share of the picture that shows a floor. */
const FLOOR_SHARE = 0.008;
/** A room's floor lies at least the first below the camera, and is taken to lie the second below if unseen. */
const LOWEST_CAMERA = 0.9;
const USUAL_CAMERA = 1.3;

interface Level {
  readonly height: number;
  /** Of all sampled points. */
  readonly share: number;
}

/** The heights at which surfaces that face up gather, lowest first. */
export function levelSurfaces(heights: Float32Array, normalsUp: Float32Array): Level[] {
  const sorted = heights.filter((_, index) => normalsUp[index] > FACING_UP).sort();
  const levels: Level[] = [];
  for (let first = 0, end = 0; first < sorted.length; first++) {
    while (end < sorted.length && sorted[end] <= sorted[first] + THICKNESS) end++;
    const level = { height: sorted[(first + end) >> 1], share: (end - first) / heights.length };
    const previous = levels.at(-1);
    if (!previous || level.height - previous.height > THICKNESS) levels.push(level);
    else if (level.share > previous.share) levels[levels.length - 1] = level;
  }
  return levels;
}

/** The table that the camera looks down at, if there is one. */
export function supportLevel(levels: readonly Level[], lowest: number, up: Vector3): number | undefined {
  const supports = ({ height, share }: Level): boolean =>
    share >= SUPPORT_SHARE && -up[2] > (height - lowest < THICKNESS ? GLANCING_DOWN : LOOKING_DOWN);
  return levels.find(supports)?.height;
}

/** The floor that is seen, else where a floor usually is. Mirrors and windows show points below it. */
export function floorLevel(levels: readonly Level[], lowest: number): number {
  const seen = levels.find(({ share }) => share >= FLOOR_SHARE)?.height ?? Infinity;
  const isFloor = seen < -USUAL_CAMERA + THICKNESS || (seen < -LOWEST_CAMERA && seen - lowest < 2 * THICKNESS);
  return isFloor ? seen : Math.min(lowest, -USUAL_CAMERA);
}
