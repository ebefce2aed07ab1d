import type { Camera, Random } from '@depthcut/core/internal';
import { noise } from './materials';

/** Metres from the camera to the projector on its left. */
const BASELINE = 0.075;
/** In inverse metres, so that the error in depth grows with its square: 3 mm at 1.5 m, 21 mm at 4 m. */
const DISPARITY_NOISE = 0.0013;
const DISPARITY_STEP = 0.0014;
/** Surfaces that face the camera less than this (a cosine) return too little light. */
const GRAZING = 0.1;
/** Patches of noise above this level are dropped, as on dark or shiny spots. */
const DROPOUT_LEVEL = 0.96;
const DROPOUT_PATCHES_ACROSS = 45;
const MILLIMETRES = 1000;

/** Exact depth as a structured-light sensor reports it: noisy, stepped, in whole millimetres, and with holes (0). */
export function senseDepth(exact: Float32Array, facing: Float32Array, camera: Camera, random: Random): Float32Array {
  const { width, height, fx } = camera;
  const sensed = new Float32Array(exact.length);
  const patchOffset = random.below(1000);
  const patchScale = DROPOUT_PATCHES_ACROSS / width;
  for (let y = 0; y < height; y++) {
    // A point is in shadow if one to its left lies further right as the projector sees them.
    let rightmostLit = -Infinity;
    for (let x = 0; x < width; x++) {
      const pixel = y * width + x;
      const projected = x + (fx * BASELINE) / exact[pixel];
      const shadowed = projected < rightmostLit;
      rightmostLit = Math.max(rightmostLit, projected);
      const dropped = noise(patchOffset + x * patchScale, y * patchScale) > DROPOUT_LEVEL;
      if (shadowed || dropped || facing[pixel] < GRAZING) continue;
      const steps = Math.round((1 / exact[pixel] + DISPARITY_NOISE * random.normal()) / DISPARITY_STEP);
      sensed[pixel] = Math.round(MILLIMETRES / (steps * DISPARITY_STEP)) / MILLIMETRES;
    }
  }
  return sensed;
}
