import type { Camera, Size } from '@depthcut/core/internal';
import { centredCamera, resizeCamera, sameSize } from '@depthcut/geometry/internal';
import { fileError } from '../input-file';
import { sameShape, sizeText } from '../limits';
import type { Calibration, Intrinsics } from './calibration';

type Image = Size & { readonly name: string };

/** How far from the image's middle, as a share of its side, the principal point of a file with no size may lie. */
const MAX_OFF_CENTRE = 0.12;
/** The share by which the raw and the rectified focal length may differ for either to do. */
const SAME_FOCAL_LENGTH = 0.02;
/** In the name of an image or of its folder, as in ROS's `image_rect_color` and `image_raw`. */
const RECTIFIED_NAME = /(?<![a-z])(rect(ified)?(?![a-z])|undist)[^/\\]*([/\\][^/\\]*)?$/i;
const RAW_NAME = /(?<![a-z])(raw(?![a-z])|unrect|distorted)[^/\\]*([/\\][^/\\]*)?$/i;

/** The intrinsics at an image's size. They are scaled to an image of the same shape; another shape is an error. */
export function fitCamera(given: Calibration & Intrinsics, image: Image): Camera {
  const { name = 'The given camera', cropsToFit } = given;
  const modes = [isRectified(given, image) ? rectify(given) : given, ...(given.modes ?? [])].map(
    ({ width = image.width, height = image.height, fx, fy, cx, cy, distortion }): Camera => ({
      ...{ width, height, fx, fy, cx, cy },
      ...(distortion && { distortion }),
    }),
  );
  const [{ width, height, fx, cx, cy }] = modes;
  const found = `${image.name} is ${sizeText(image)}`;
  if (!given.width && Math.max(Math.abs(cx / width - 0.5), Math.abs(cy / height - 0.5)) > MAX_OFF_CENTRE) {
    throw fileError(
      name,
      `has no image size, and its centre (${cx}, ${cy}) suggests another one: ${found}. ` +
        'Write a camera.json with the width and height that were calibrated.',
    );
  }
  const exact = modes.find((mode) => sameSize(mode, image));
  if (exact) return exact;
  const alike = modes.find((mode) => sameShape(mode, image));
  if (alike) return resizeCamera(alike, image);
  const [longer, shorter] = [Math.max(image.width, image.height), Math.min(image.width, image.height)];
  if (cropsToFit) return centredCamera(image, fx * Math.max(longer / width, shorter / height));
  throw fileError(
    name,
    `is for ${modes.map(sizeText).join(' or ')} images, but ${found}, another shape. Give the camera of this image mode.`,
  );
}

function rectify({ width, height, fx, fy, cx, cy, projection }: Calibration & Intrinsics): Intrinsics {
  return { width, height, fx, fy, cx, cy, ...projection };
}

/** As the file says, else as the image's name does. A calibration is otherwise that of the images as they are. */
function isRectified(given: Calibration & Intrinsics, image: Image): boolean {
  const { name = 'The given camera', fx, fy, projection, strangeLens } = given;
  const rectified = given.rectified ?? (RECTIFIED_NAME.test(image.name) || (RAW_NAME.test(image.name) ? false : null));
  if (rectified) return true;
  if (strangeLens) {
    throw fileError(
      name,
      `declares ${strangeLens}. Rectify colour and depth, and give their camera; if they are, add "rectified": true.`,
    );
  }
  const change = projection ? Math.max(Math.abs(projection.fx / fx - 1), Math.abs(projection.fy / fy - 1)) : 0;
  if (rectified === false || change <= SAME_FOCAL_LENGTH) return false;
  throw fileError(
    name,
    `has fx ${fx} in K, for raw images, and ${projection?.fx} in P, for rectified ones, and the name ${image.name} ` +
      'does not tell which it is. Add "rectified": true or "rectified": false to the camera.',
  );
}
