import type { Superpixels } from '@depthcut/core';

/** Where each superpixel lies, in view pixels. */
export interface Layout {
  readonly x: Float32Array;
  readonly y: Float32Array;
  /** Four values each: −left, −top, right and bottom, so that the box of a union is their maximum. */
  readonly boxes: Float32Array;
  /** Four values each: its pixels on the left, top, right and bottom side of the view. */
  readonly contacts: Float32Array;
}

export const SIDE = { left: 0, top: 1, right: 2, bottom: 3 } as const;

function measureLayout({ width, height, count, labels, sizes }: Superpixels): Layout {
  const [sumX, sumY] = [new Float64Array(count), new Float64Array(count)];
  const boxes = new Float32Array(4 * count).fill(-Infinity);
  const contacts = new Float32Array(4 * count);
  for (let y = 0; y < height; y++) {
    const row = y * width;
    for (let left = 0, end = 0; left < width; left = end) {
      const superpixel = labels[row + left];
      while (end < width && labels[row + end] === superpixel) end++;
      const box = 4 * superpixel;
      sumX[superpixel] += ((end - left) * (left + end - 1)) / 2;
      sumY[superpixel] += (end - left) * y;
      if (-left > boxes[box + SIDE.left]) boxes[box + SIDE.left] = -left;
      if (-y > boxes[box + SIDE.top]) boxes[box + SIDE.top] = -y;
      if (end - 1 > boxes[box + SIDE.right]) boxes[box + SIDE.right] = end - 1;
      boxes[box + SIDE.bottom] = y;
    }
    contacts[4 * labels[row] + SIDE.left]++;
    contacts[4 * labels[row + width - 1] + SIDE.right]++;
  }
  for (let x = 0; x < width; x++) {
    contacts[4 * labels[x] + SIDE.top]++;
    contacts[4 * labels[(height - 1) * width + x] + SIDE.bottom]++;
  }
  const [x, y] = [sumX, sumY].map((sums) => new Float32Array(count).map((_, index) => sums[index] / sizes[index]));
  return { x, y, boxes, contacts };
}

const layouts = new WeakMap<Superpixels, Layout>();

/** Measured once for all the stages that ask. */
export function layoutOf(superpixels: Superpixels): Layout {
  const layout = layouts.get(superpixels) ?? measureLayout(superpixels);
  layouts.set(superpixels, layout);
  return layout;
}
