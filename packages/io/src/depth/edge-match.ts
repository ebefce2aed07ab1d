// Whether depth lies on a colour image's pixels, told from where their edges are.
import type { Camera } from '@depthcut/core/internal';
import { resampleColor, resampleDepth, resizeCamera } from '@depthcut/geometry';
import type { RgbImage } from '../images/raster';

const GRID_WIDTH = 160;
/** A step between neighbours of more than this share of their distance is an edge. */
const STEP = 0.02;
/** Fewer edges show nothing. */
const LEAST_EDGES = 20;
/** Metres from the depth camera to the colour camera that are tried, since the file does not say. */
const BASELINES = Array.from({ length: 25 }, (_, step) => 0.005 * (step - 12));
/** Cells by which a baseline must move the edges, on average, to be another story. */
const LEAST_MOVE = 1.5;
/** The share by which the edges must match better as they lie. It grows with each cell that they would move by. */
const [LEAST_MARGIN, MARGIN_PER_CELL, GREATEST_MARGIN] = [0.03, 0.02, 0.25];

/** Whether the depth's edges meet the colour's clearly better as they lie than if the depth were still `sensor`'s own. */
export function liesOnColor(metres: Float32Array, sensor: Camera, image: RgbImage & { camera: Camera }): boolean {
  const width = Math.min(GRID_WIDTH, image.width);
  const height = Math.max(1, Math.round((width * image.height) / image.width));
  const [from, to] = [sensor, image.camera].map((camera) => resizeCamera(camera, { width, height }));
  const depth = resampleDepth(metres, sensor, to);
  const planes = resampleColor(image, to);
  const contrast = (x: number, y: number, stride: number): number | undefined => {
    if (x < 1 || y < 1 || x > width - 2 || y > height - 2) return undefined;
    const cell = y * width + x;
    return Math.sqrt(planes.reduce((sum, plane) => sum + Math.abs(plane[cell + stride] - plane[cell - stride]), 0));
  };

  const edges: { x: number; y: number; z: number; stride: number }[] = [];
  for (let y = 1; y < height - 1; y++) {
    for (let x = 1; x < width - 1; x++) {
      for (const stride of [1, width]) {
        const [before, z, after] = [-stride, 0, stride].map((offset) => depth[y * width + x + offset]);
        // In inverse depth a plane has no bend, however steep it is.
        if (before * z * after > 0 && Math.abs(1 / before + 1 / after - 2 / z) * z > STEP)
          edges.push({ x, y, z: Math.min(before, after), stride });
      }
    }
  }
  if (edges.length < LEAST_EDGES) return false;
  return BASELINES.every((baseline) => {
    let [asStored, moved, travel] = [0, 0, 0];
    for (const { x, y, z, stride } of edges) {
      const movedX = Math.round(to.fx * ((x - from.cx) / from.fx + baseline / z) + to.cx);
      const movedY = Math.round((to.fy * (y - from.cy)) / from.fy + to.cy);
      travel += Math.abs(movedX - x) + Math.abs(movedY - y);
      const there = contrast(movedX, movedY, stride);
      if (there === undefined) continue;
      moved += there;
      asStored += contrast(x, y, stride) ?? 0;
    }
    const move = travel / edges.length;
    return (
      move < LEAST_MOVE || asStored > (1 + Math.min(GREATEST_MARGIN, LEAST_MARGIN + MARGIN_PER_CELL * move)) * moved
    );
  });
}
