import type { Camera, Size } from '@depthcut/core/internal';
import { registerDepth, resampleDepth, resizeCamera, sameSize } from '@depthcut/geometry/internal';
import type { Calibration } from '../cameras/calibration';
import { fitCamera } from '../cameras/fit-camera';
import type { RgbImage } from '../images/raster';
import { fileError, type Named } from '../input-file';
import { sameShape, sizeText } from '../limits';
import { liesOnColor } from './edge-match';

/** How the depth came to lie on the colour image's pixels. */
export type Alignment = 'as stored' | 'resampled' | 'registered';

type Image = RgbImage & Named & { readonly camera: Camera };

/** Two cameras whose numbers differ by less than this share of the width are one. */
const SAME_CAMERA = 0.002;

/** `stored` is the depth file. */
export function alignDepth(
  metres: Float32Array,
  stored: Size & Named,
  image: Image,
  calibration: Calibration = {},
): { depth: Float32Array; alignment: Alignment } {
  const { name = 'the given camera', depthCamera, depthToColor } = calibration;
  if (depthCamera && depthToColor) {
    const from = fitCamera({ ...depthCamera, rectified: false, name: `"depthCamera" in ${name}` }, stored);
    const depth = registerDepth(metres, from, image.camera, depthToColor);
    if (depth.some((distance) => distance > 0)) return { depth, alignment: 'registered' };
    throw fileError(stored, `none of its depth lands in ${image.name}. Check "depthToColor" in ${name}.`);
  }
  if (!sameShape(stored, image)) {
    const turned = sameShape({ width: stored.height, height: stored.width }, image);
    throw fileError(
      stored,
      `is ${sizeText(stored)}, but ${image.name} is ${sizeText(image)}, another shape. ` +
        (turned
          ? 'One was turned: colour and depth are matched as stored, whatever their EXIF orientation.'
          : 'Save depth aligned to the colour, or give "depthCamera" and "depthToColor" in a camera file.'),
    );
  }
  if (mayBeUnaligned(metres, stored, image, calibration)) {
    throw fileError(
      stored,
      `${name} lists a depth camera, and nothing shows that this depth was aligned to the colour. ` +
        'If it was, add "aligned": true to that file. If not, give "depthCamera" and "depthToColor" there.',
    );
  }
  if (sameSize(stored, image)) return { depth: metres, alignment: 'as stored' };
  return { depth: resampleDepth(metres, stored, image), alignment: 'resampled' };
}

/** Whether the depth could still be that of a depth camera that the file lists. */
function mayBeUnaligned(metres: Float32Array, stored: Size, image: Image, { listedDepthCamera }: Calibration): boolean {
  if (!listedDepthCamera) return false;
  const { width = stored.width, height = stored.height } = listedDepthCamera;
  const own = { ...listedDepthCamera, width, height };
  if (!sameSize(own, stored) && (sameSize(stored, image) || !sameShape(own, stored))) return false;
  const [sensor, color] = [own, image.camera].map((camera) => resizeCamera(camera, stored));
  const differs = (['fx', 'fy', 'cx', 'cy'] as const).some(
    (key) => Math.abs(sensor[key] - color[key]) > SAME_CAMERA * stored.width,
  );
  return differs && !liesOnColor(metres, sensor, image);
}
