import type { Camera, Size } from '@depthcut/core';
import { registerDepth, resampleDepth, sameSize } from '@depthcut/geometry';
import { fitCamera, type Calibration } from '../cameras/calibration';
import { fileError } from '../input-file';
import { sameShape, sizeText } from '../limits';

/** How the depth came to lie on the colour image's pixels. */
export type Alignment = 'as stored' | 'resampled' | 'registered';

interface Named {
  readonly name: string;
}

/** `stored` is the depth file and `camera` the colour image's. */
export function alignDepth(
  metres: Float32Array,
  stored: Size & Named,
  camera: Camera & Named,
  calibration: Calibration = {},
): { depth: Float32Array; alignment: Alignment } {
  const { name = 'the given camera', depthCamera, depthToColor } = calibration;
  if (depthCamera && depthToColor) {
    const depth = registerDepth(
      metres,
      fitCamera({ ...depthCamera, name: `"depthCamera" in ${name}` }, stored),
      camera,
      depthToColor,
    );
    if (depth.some((distance) => distance > 0)) return { depth, alignment: 'registered' };
    throw fileError(stored, `none of its depth lands in ${camera.name}. Check "depthToColor" in ${name}.`);
  }
  if (sameSize(stored, camera)) return { depth: metres, alignment: 'as stored' };
  if (sameShape(stored, camera)) return { depth: resampleDepth(metres, stored, camera), alignment: 'resampled' };
  const turned = sameShape({ width: stored.height, height: stored.width }, camera);
  throw fileError(
    stored,
    `is ${sizeText(stored)}, but ${camera.name} is ${sizeText(camera)}, another shape. ` +
      (turned
        ? 'One was turned: colour and depth are matched as stored, whatever their EXIF orientation.'
        : 'Save depth aligned to the colour, or give "depthCamera" and "depthToColor" in a camera file.'),
  );
}
