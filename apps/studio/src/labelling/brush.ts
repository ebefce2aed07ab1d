import type { LabelMap, Size } from '@depthcut/core/internal';

/** In frame pixels, from the image's top left corner. */
export interface Point {
  readonly x: number;
  readonly y: number;
}

/** Sets `mask` to 1 at each pixel whose centre lies within `radius` of the line between two points. */
export function strokeLine(mask: Uint8Array, { width, height }: Size, from: Point, to: Point, radius: number): void {
  const [alongX, alongY] = [to.x - from.x, to.y - from.y];
  const squaredLength = alongX ** 2 + alongY ** 2 || 1;
  const span = (first: number, second: number, limit: number): number[] => [
    Math.max(0, Math.floor(Math.min(first, second) - radius)),
    Math.min(limit, Math.ceil(Math.max(first, second) + radius)),
  ];
  const [[left, right], [top, bottom]] = [span(from.x, to.x, width), span(from.y, to.y, height)];
  for (let row = top; row < bottom; row++) {
    for (let column = left; column < right; column++) {
      const [x, y] = [column + 0.5 - from.x, row + 0.5 - from.y];
      const share = Math.max(0, Math.min(1, (x * alongX + y * alongY) / squaredLength));
      if (Math.hypot(x - share * alongX, y - share * alongY) <= radius) mask[row * width + column] = 1;
    }
  }
}

/** The pixels of some superpixels. */
export function maskOfSuperpixels({ labels, count }: LabelMap, superpixels: Iterable<number>): Uint8Array {
  const chosen = new Uint8Array(count);
  for (const superpixel of superpixels) chosen[superpixel] = 1;
  const mask = new Uint8Array(labels.length);
  for (let pixel = 0; pixel < mask.length; pixel++) mask[pixel] = chosen[labels[pixel]];
  return mask;
}

/** The whole of each superpixel that a mask touches. */
export function growToSuperpixels(mask: Uint8Array, outlines: LabelMap): Uint8Array {
  const touched = new Set<number>();
  for (let pixel = 0; pixel < mask.length; pixel++) if (mask[pixel]) touched.add(outlines.labels[pixel]);
  return maskOfSuperpixels(outlines, touched);
}
