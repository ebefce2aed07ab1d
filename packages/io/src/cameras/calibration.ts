import type { Camera, Size, Vector3 } from '@depthcut/core';
import { centredCamera, resizeCamera, sameSize, type RigidTransform } from '@depthcut/geometry';
import type { DepthEncoding } from '../depth/unit';
import { encodeText, fileError } from '../input-file';
import { sameShape, sizeText } from '../limits';

/** In pixels. Some files leave out the size of the image that was calibrated. */
export interface Intrinsics extends Partial<Size> {
  readonly fx: number;
  readonly fy: number;
  readonly cx: number;
  readonly cy: number;
}

/** What a camera file or preset says. The intrinsics are the colour image's; a file may leave them out. */
export interface Calibration extends Partial<Intrinsics> {
  /** The file or preset, for messages. */
  readonly name?: string;
  /** Metres in one stored step. */
  readonly depthUnit?: number;
  readonly depthEncoding?: DepthEncoding;
  readonly up?: Vector3;
  /** These two are for depth that is not registered to the colour image. */
  readonly depthCamera?: Intrinsics;
  readonly depthToColor?: RigidTransform;
  /** The device's modes of other shapes are cut from the middle of this one, so it fits them too. */
  readonly cropsToFit?: boolean;
  readonly warnings?: readonly string[];
}

/** How far from the image's middle, as a share of its side, the principal point of a file with no size may lie. */
const MAX_OFF_CENTRE = 0.12;

export function hasIntrinsics(calibration?: Calibration): calibration is Calibration & Intrinsics {
  return calibration?.fx !== undefined;
}

/** The intrinsics at an image's size. They are scaled to an image of the same shape; another shape is an error. */
export function fitCamera(given: Calibration & Intrinsics, image: Size & { readonly name: string }): Camera {
  const { name = 'The given camera', fx, fy, cx, cy, width = image.width, height = image.height } = given;
  const camera = { width, height, fx, fy, cx, cy };
  if (given.cropsToFit) {
    const [longer, shorter] = [Math.max(image.width, image.height), Math.min(image.width, image.height)];
    return centredCamera(image, fx * Math.max(longer / width, shorter / height));
  }
  const found = `${image.name} is ${sizeText(image)}`;
  if (!sameShape(camera, image)) {
    throw fileError(
      { name },
      `is for ${sizeText(camera)} images, but ${found}, another shape. Give the camera of this image mode.`,
    );
  }
  if (!given.width && Math.max(Math.abs(cx / width - 0.5), Math.abs(cy / height - 0.5)) > MAX_OFF_CENTRE) {
    throw fileError(
      { name },
      `has no image size, and its centre (${cx}, ${cy}) suggests another one: ${found}. ` +
        'Write a camera.json with the width and height that were calibrated.',
    );
  }
  return sameSize(camera, image) ? camera : resizeCamera(camera, image);
}

/** A frame's own camera over its dataset's: what the first leaves out comes from the second. */
export function layCameraOver(own: Calibration, shared: Calibration): Calibration {
  const stated = Object.fromEntries(Object.entries(own).filter(([, value]) => value !== undefined));
  return {
    ...shared,
    ...(hasIntrinsics(own) && { width: undefined, height: undefined }),
    ...stated,
    name: `${own.name} over ${shared.name}`,
    warnings: [...(shared.warnings ?? []), ...(own.warnings ?? [])],
  };
}

/** A `camera.json`. */
export function encodeCamera(calibration: Calibration): Uint8Array {
  const { width, height, fx, fy, cx, cy, depthUnit, depthEncoding, up, depthCamera, depthToColor } = calibration;
  const content = { width, height, fx, fy, cx, cy, depthUnit, depthEncoding, up, depthCamera, depthToColor };
  return encodeText(`${JSON.stringify(content, undefined, 2)}\n`);
}
