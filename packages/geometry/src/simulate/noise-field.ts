import type { Random, Size } from '@depthcut/core/internal';
import { resamplePlane } from '../resample';
import { scaleSize } from './resize';

/** Smooth noise between −1 and 1, with blobs about `grain` pixels wide. */
export function noiseField(size: Size, grain: number, random: Random): Float32Array {
  const coarse = scaleSize(size, 1 / Math.max(grain, 1));
  const values = new Float32Array(coarse.width * coarse.height);
  for (let index = 0; index < values.length; index++) values[index] = 2 * random.next() - 1;
  return resamplePlane({ ...coarse, values }, size).values;
}
