import type { Size } from '@depthcut/core/internal';

/** The pixels `step` apart, row by row, from (`offset`, `offset`) or as near to it as the image reaches. */
export function sampleGrid({ width, height }: Size, step: number, offset = 0): { pixels: Int32Array; grid: Size } {
  const left = Math.min(offset, width - 1);
  const top = Math.min(offset, height - 1);
  const grid = { width: Math.ceil((width - left) / step), height: Math.ceil((height - top) / step) };
  const pixels = new Int32Array(grid.width * grid.height);
  let sample = 0;
  for (let y = top; y < height; y += step) {
    for (let x = left; x < width; x += step) pixels[sample++] = y * width + x;
  }
  return { pixels, grid };
}
