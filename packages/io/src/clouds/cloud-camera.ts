import type { Camera } from '@depthcut/core';
import type { OrganisedCloud } from './pcd';

/** The root mean square distance, as a share of the longer side, between points and their pixels in a good fit. */
const MAX_MISFIT = 0.01;

/** The pinhole camera that puts each point on its pixel, by least squares. Undefined if there is none. */
export function cameraOfCloud({ width, height, points: [x, y, z] }: OrganisedCloud): Camera | undefined {
  const fit = (
    along: Float32Array,
    pixelOf: (point: number) => number,
  ): { focal: number; centre: number } | undefined => {
    let [count, rays, pixels, raySquares, pixelSquares, products] = [0, 0, 0, 0, 0, 0];
    for (let point = 0; point < z.length; point++) {
      const ray = along[point] / z[point];
      if (!(z[point] > 0 && Number.isFinite(ray))) continue;
      const pixel = pixelOf(point);
      count++;
      rays += ray;
      pixels += pixel;
      raySquares += ray * ray;
      pixelSquares += pixel * pixel;
      products += ray * pixel;
    }
    const covariance = products - (rays * pixels) / count;
    const focal = covariance / (raySquares - (rays * rays) / count);
    const squaredMisfit = (pixelSquares - (pixels * pixels) / count - focal * covariance) / count;
    const fits = focal > 0 && Number.isFinite(focal) && squaredMisfit <= (MAX_MISFIT * Math.max(width, height)) ** 2;
    return fits ? { focal, centre: (pixels - focal * rays) / count } : undefined;
  };
  const across = fit(x, (point) => point % width);
  const down = fit(y, (point) => Math.floor(point / width));
  return across && down && { width, height, fx: across.focal, fy: down.focal, cx: across.centre, cy: down.centre };
}
