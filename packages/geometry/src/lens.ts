import type { Camera } from '@depthcut/core/internal';

const STEPS = 512;
/** The tangent of the widest angle from the axis at which rays are looked for: 76°. */
const WIDEST_RAY = 4;

/** How many times farther from the centre than a pinhole a lens puts a ray of this tangent. */
export function lensStretch(distortion: readonly number[], ray: number): number {
  const [k1 = 0, k2 = 0, , , k3 = 0, k4 = 0, k5 = 0, k6 = 0] = distortion;
  const square = ray * ray;
  return (1 + square * (k1 + square * (k2 + square * k3))) / (1 + square * (k4 + square * (k5 + square * k6)));
}

/**
 * For the pinhole ray (x, y, 1) of a pixel, what to multiply x and y by to get the ray that the lens put there.
 * A calibration's polynomial may fold over towards the corners; from there on its last scale holds.
 */
export function rayScaleOf(camera: Camera): (x: number, y: number) => number {
  const { width, height, fx, fy, cx, cy, distortion } = camera;
  if (!distortion) return () => 1;
  const spacing = Math.hypot(Math.max(cx + 1, width - cx) / fx, Math.max(cy + 1, height - cy) / fy) / STEPS;
  const scales = new Float32Array(STEPS + 1).fill(1);
  let filled = 1;
  for (let ray = spacing / 4, reached = 0; filled <= STEPS && ray < WIDEST_RAY; ray += spacing / 4) {
    const radius = ray * lensStretch(distortion, ray);
    if (!(radius > reached)) break;
    for (reached = radius; filled <= STEPS && filled * spacing <= radius; filled++) scales[filled] = ray / radius;
  }
  scales.fill(scales[filled - 1], filled);
  return (x, y) => scales[Math.min(STEPS, Math.round(Math.sqrt(x * x + y * y) / spacing))];
}
