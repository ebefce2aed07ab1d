import type { Camera, Size } from '@depthcut/core/internal';
import { DEGREE } from './vector';

/** Degrees across the longer side, for a frame that comes with no camera. */
export const ASSUMED_FIELD_OF_VIEW = 63;

export function centredCamera({ width, height }: Size, focal: number): Camera {
  return { width, height, fx: focal, fy: focal, cx: (width - 1) / 2, cy: (height - 1) / 2 };
}

export function assumedCamera(size: Size): Camera {
  return centredCamera(size, Math.max(size.width, size.height) / 2 / Math.tan((ASSUMED_FIELD_OF_VIEW * DEGREE) / 2));
}
