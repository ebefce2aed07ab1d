import type { Camera, Vector3 } from '@depthcut/core/internal';
import { lensStretch, rayScaleOf } from './lens';
import { resampleDepth, resizeCamera } from './resample';

/** Takes a point `p` to `rotation · p + translation`. The rotation is given by rows, the translation in metres. */
export interface RigidTransform {
  readonly rotation: readonly [Vector3, Vector3, Vector3];
  readonly translation: Vector3;
}

/** Half the side of the square that a depth pixel paints, in pixels. Above 0.5, so slanted surfaces show no cracks. */
const FOOTPRINT = 0.7;
/** Depth that is coarser than the colour by more than this is smoothly enlarged first, so it does not come out in blocks. */
const MAX_COARSENESS = 1.5;
const MAX_ENLARGED_PIXELS = 4096 * 4096;
/** Points nearer to the colour camera than this share of their depth would paint a huge area, and are dropped. */
const NEAREST_SHARE = 0.25;
const FOLD = 0.02;

/** Depth in metres as the colour camera would have measured it. The nearer surface wins; unseen pixels stay 0. */
export function registerDepth(
  depth: Float32Array,
  from: Camera,
  to: Camera,
  depthToColor: RigidTransform,
): Float32Array {
  const enlargement = Math.min(to.fx / from.fx, to.fy / from.fy, Math.sqrt(MAX_ENLARGED_PIXELS / depth.length));
  if (enlargement <= MAX_COARSENESS) return project(depth, from, to, depthToColor);
  const size = { width: Math.round(from.width * enlargement), height: Math.round(from.height * enlargement) };
  return project(resampleDepth(depth, from, size), resizeCamera(from, size), to, depthToColor);
}

function project(
  depth: Float32Array,
  from: Camera,
  to: Camera,
  { rotation, translation }: RigidTransform,
): Float32Array {
  const registered = new Float32Array(to.width * to.height);
  const [[xx, xy, xz], [yx, yy, yz], [zx, zy, zz]] = rotation;
  const [shiftX, shiftY, shiftZ] = translation;
  const [reachX, reachY] = [(FOOTPRINT * to.fx) / from.fx, (FOOTPRINT * to.fy) / from.fy];
  const [fromScaleAt, toScaleAt] = [rayScaleOf(from), rayScaleOf(to)];
  for (let row = 0; row < from.height; row++) {
    const down = (row - from.cy) / from.fy;
    for (let column = 0; column < from.width; column++) {
      const measured = depth[row * from.width + column];
      const across = (column - from.cx) / from.fx;
      const scale = from.distortion ? fromScaleAt(across, down) : 1;
      const z = ((zx * across + zy * down) * scale + zz) * measured + shiftZ;
      if (measured === 0 || z < NEAREST_SHARE * measured) continue;
      const rayX = (((xx * across + xy * down) * scale + xz) * measured + shiftX) / z;
      const rayY = (((yx * across + yy * down) * scale + yz) * measured + shiftY) / z;
      const stretch = to.distortion ? lensStretch(to.distortion, Math.sqrt(rayX * rayX + rayY * rayY)) : 1;
      // Outside the picture a lens's polynomial folds back into it.
      if (to.distortion && Math.abs(stretch * toScaleAt(stretch * rayX, stretch * rayY) - 1) > FOLD) continue;
      const centreX = to.fx * rayX * stretch + to.cx;
      const centreY = to.fy * rayY * stretch + to.cy;
      const growth = (measured / z) * Math.max(1, scale * stretch) ** 3;
      // At least the nearest pixel is painted, where the depth is the finer image.
      const halfWidth = Math.max(0.5, reachX * growth);
      const halfHeight = Math.max(0.5, reachY * growth);
      const left = Math.max(0, Math.ceil(centreX - halfWidth));
      const right = Math.min(to.width - 1, centreX + halfWidth);
      const bottom = Math.min(to.height - 1, centreY + halfHeight);
      for (let y = Math.max(0, Math.ceil(centreY - halfHeight)); y <= bottom; y++) {
        for (let pixel = y * to.width + left; pixel <= y * to.width + right; pixel++) {
          if (registered[pixel] === 0 || z < registered[pixel]) registered[pixel] = z;
        }
      }
    }
  }
  return registered;
}
