import { regionMembers, type RegionSet, type Superpixels } from '@depthcut/core';
import type { Box } from './enrich';

export interface RegionMask {
  /** 1 for each of the region's superpixels, else 0. */
  readonly inside: Float32Array;
  readonly box: Box;
  /** In view pixels. */
  readonly area: number;
}

/** Left, top, right and bottom of each superpixel, inclusive. */
function superpixelBounds({ width, height, count, labels }: Superpixels): Int32Array {
  const bounds = new Int32Array(4 * count).map((_, at) => (at % 4 < 2 ? labels.length : -1));
  for (let y = 0, pixel = 0; y < height; y++) {
    for (let x = 0; x < width; x++, pixel++) {
      const at = 4 * labels[pixel];
      if (x < bounds[at]) bounds[at] = x;
      if (y < bounds[at + 1]) bounds[at + 1] = y;
      if (x > bounds[at + 2]) bounds[at + 2] = x;
      bounds[at + 3] = y;
    }
  }
  return bounds;
}

/** Gives each region's mask, or undefined for an empty one. A mask holds until the next is asked for. */
export function regionMasks(superpixels: Superpixels, regions: RegionSet): (region: number) => RegionMask | undefined {
  const bounds = superpixelBounds(superpixels);
  const buffer = new Int32Array(superpixels.count);
  const inside = new Float32Array(superpixels.count);
  return (region) => {
    let [left, top, right, bottom, area] = [superpixels.width, superpixels.height, 0, 0, 0];
    inside.fill(0);
    for (const superpixel of regionMembers(regions, region, buffer)) {
      inside[superpixel] = 1;
      area += superpixels.sizes[superpixel];
      left = Math.min(left, bounds[4 * superpixel]);
      top = Math.min(top, bounds[4 * superpixel + 1]);
      right = Math.max(right, bounds[4 * superpixel + 2]);
      bottom = Math.max(bottom, bounds[4 * superpixel + 3]);
    }
    if (area === 0) return undefined;
    return { inside, area, box: { left, top, width: right - left + 1, height: bottom - top + 1 } };
  };
}
