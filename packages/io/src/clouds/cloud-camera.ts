import { isMeasured, type Camera } from '@depthcut/core/internal';
import { fileError } from '../input-file';
import type { OrganisedCloud } from './pcd';

/** The root mean square distance, as a share of the longer side, between points and their pixels in a good fit. */
const MAX_MISFIT = 0.01;

/**
 * The pinhole camera that puts each point on its pixel, by least squares, whichever way x and y point.
 * Undefined if the points do not spread. If no camera fits them, their z is no depth.
 */
export function cameraOfCloud(
  file: { name: string },
  { width, height, points: [x, y, z] }: OrganisedCloud,
): Camera | undefined {
  const fit = (
    along: Float32Array,
    pixelOf: (point: number) => number,
  ): { focal: number; centre: number } | undefined => {
    let [count, rays, pixels, raySquares, pixelSquares, products] = [0, 0, 0, 0, 0, 0];
    for (let point = 0; point < z.length; point++) {
      const ray = along[point] / z[point];
      // Some writers mark a hole in z alone, and leave x and y at 0.
      if (!(Number.isFinite(ray) && isMeasured(z[point])) || (x[point] === 0 && y[point] === 0)) continue;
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
    if (!(Number.isFinite(focal) && focal !== 0)) return undefined;
    const squaredMisfit = (pixelSquares - (pixels * pixels) / count - focal * covariance) / count;
    if (squaredMisfit <= (MAX_MISFIT * Math.max(width, height)) ** 2)
      return { focal: Math.abs(focal), centre: (pixels - focal * rays) / count };
    throw fileError(
      file,
      "its points fit no pinhole camera that looks along z. Save the cloud in the camera's own frame, " +
        'or, if its z is the depth all the same, give the camera with --camera.',
    );
  };
  const across = fit(x, (point) => point % width);
  const down = fit(y, (point) => Math.floor(point / width));
  return across && down && { width, height, fx: across.focal, fy: down.focal, cx: across.centre, cy: down.centre };
}
