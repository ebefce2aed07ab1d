import type { Size } from '@depthcut/core';

/** The pixels `step` apart, row by row, from (`offset`, `offset`) or as near to it as the image reaches. */
export function gridPixels({ width, height }: Size, step: number, offset = 0): Int32Array {
  const left = Math.min(offset, width - 1);
  const top = Math.min(offset, height - 1);
  const pixels = new Int32Array(Math.ceil((width - left) / step) * Math.ceil((height - top) / step));
  let sample = 0;
  for (let y = top; y < height; y += step) {
    for (let x = left; x < width; x += step) pixels[sample++] = y * width + x;
  }
  return pixels;
}
