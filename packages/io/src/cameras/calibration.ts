import type { Camera, Size, Vector3 } from '@depthcut/core';
import type { DepthEncoding } from '../depth/unit';
import { fileError } from '../input-file';
import { sameShape, sizeText } from '../limits';

/** In pixels. Some files leave out the size of the image that was calibrated. */
export interface Intrinsics extends Partial<Size> {
  readonly fx: number;
  readonly fy: number;
  readonly cx: number;
  readonly cy: number;
}

/** What a camera file or preset says. The intrinsics are the colour image's. */
export interface Calibration extends Intrinsics {
  /** The file or preset, for messages. */
  readonly name?: string;
  /** Metres in one stored step. */
  readonly depthUnit?: number;
  readonly depthEncoding?: DepthEncoding;
  readonly up?: Vector3;
  /** For depth that is not registered to the colour image. */
  readonly depthCamera?: Intrinsics;
  /** Rows of a 3x4 or 4x4 matrix that takes points from the depth camera's frame to the colour camera's, in metres. */
  readonly depthToColor?: readonly (readonly number[])[];
  readonly warnings?: readonly string[];
}

export const ASSUMED_FIELD_OF_VIEW = 63;

export function assumedCamera({ width, height }: Size): Camera {
  const focal = Math.max(width, height) / 2 / Math.tan((ASSUMED_FIELD_OF_VIEW * Math.PI) / 360);
  return { width, height, fx: focal, fy: focal, cx: (width - 1) / 2, cy: (height - 1) / 2 };
}

/** How far from the image's middle, as a share of its side, the principal point of a file with no size may lie. */
const MAX_OFF_CENTRE = 0.15;

/** The intrinsics at an image's size. They are scaled to an image of the same shape; another shape is an error. */
export function fitCamera(intrinsics: Intrinsics, source: string, image: Size & { readonly name: string }): Camera {
  const { fx, fy, cx, cy, width = image.width, height = image.height } = intrinsics;
  const found = `${image.name} is ${sizeText(image)}`;
  if (!sameShape({ width, height }, image)) {
    throw fileError(
      { name: source },
      `is for ${sizeText({ width, height })} images, but ${found}, another shape. Give the camera of this image mode.`,
    );
  }
  if (!intrinsics.width && Math.max(Math.abs(cx / width - 0.5), Math.abs(cy / height - 0.5)) > MAX_OFF_CENTRE) {
    throw fileError(
      { name: source },
      `has no image size, and its centre (${cx}, ${cy}) suggests another one: ${found}. ` +
        'Write a camera.json with the width and height that were calibrated.',
    );
  }
  const [scaleX, scaleY] = [image.width / width, image.height / height];
  return {
    width: image.width,
    height: image.height,
    fx: fx * scaleX,
    fy: fy * scaleY,
    // Pixel centres lie on whole coordinates, so scaling is about the corner at −0.5.
    cx: cx * scaleX + (scaleX - 1) / 2,
    cy: cy * scaleY + (scaleY - 1) / 2,
  };
}
