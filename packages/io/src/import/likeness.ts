import { resampleColor } from '@depthcut/geometry';
import type { RgbImage } from '../images/raster';

const GRID = 48;
/** Grey levels. Pictures whose edges are fainter than this are told apart by their brightness alone. */
const FLAT = { edge: 1, difference: 4 };

/**
 * On real frames, a stretched, greyed or brightened copy stays above 0.96. One that is cropped by 5%, turned by 3°,
 * mirrored or padded stays below 0.8.
 */
export const SAME_VIEW = 0.8;

/** Up to 1: how well the edges of two pictures coincide, once both are stretched to one size. */
export function likeness(first: RgbImage, second: RgbImage): number {
  const side = Math.min(GRID, ...[first, second].map(({ width, height }) => Math.ceil(Math.min(width, height) / 2)));
  const [one, other] = [first, second].map((image) => {
    const [red, green, blue] = resampleColor(image, { width: side, height: side });
    const grey = Array.from(red, (value, cell) => 0.3 * value + 0.59 * green[cell] + 0.11 * blue[cell]);
    const edges = grey.flatMap((value, cell) => [
      cell % side > 0 ? value - grey[cell - 1] : 0,
      cell >= side ? value - grey[cell - side] : 0,
    ]);
    return { grey, edges, strength: Math.sqrt(meanProduct(edges, edges)) };
  });
  if (Math.max(one.strength, other.strength) >= FLAT.edge)
    return meanProduct(one.edges, other.edges) / (one.strength * other.strength || 1);
  const differences = one.grey.map((value, cell) => value - other.grey[cell]);
  return Number(Math.sqrt(meanProduct(differences, differences)) < FLAT.difference);
}

function meanProduct(first: readonly number[], second: readonly number[]): number {
  return first.reduce((sum, value, index) => sum + value * second[index], 0) / first.length;
}
