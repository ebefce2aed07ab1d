import type { Planes3 } from '@depthcut/core/internal';
import { withArena } from '@depthcut/kernels';
import { kernels } from './kernels';
import { triple } from './triple';

/** The linear light of sRGB values in quarter steps. */
const LINEAR_LIGHT = new Float32Array(1024).map((_, index) => {
  const encoded = index / 4 / 255;
  return encoded > 0.04045 ? ((encoded + 0.055) / 1.055) ** 2.4 : encoded / 12.92;
});

/** sRGB from 0 to 255, to CIE Lab. */
export function rgbToLab(rgb: Planes3): Planes3 {
  return withArena((arena) => {
    const planes = triple((channel) => arena.put(rgb[channel]));
    kernels().rgbToLab(...planes, rgb[0].length, arena.put(LINEAR_LIGHT));
    return triple((channel) => arena.take(Float32Array, planes[channel], rgb[0].length));
  });
}
