import { countsOf, type Rle } from './rle';

/** Right, down, left and up: a step, and where the pixel to the right of that step lies from its start. */
const HEADINGS = [
  { x: 1, y: 0, pixelX: 0, pixelY: 0 },
  { x: 0, y: 1, pixelX: -1, pixelY: 0 },
  { x: -1, y: 0, pixelX: -1, pixelY: -1 },
  { x: 0, y: -1, pixelX: 0, pixelY: -1 },
];
const UP = 3;

/**
 * Polygons that cover exactly the mask: x, y, x, y … along the edges of its pixels, one for each 4-connected piece.
 * COCO's polygons cannot have holes, so a mask is cut from top to bottom at the left edge of each.
 */
export function traceOutlines(rle: Rle): number[][] {
  const [height, width] = rle.size;
  const mask = new Uint8Array(width * height);
  let end = 0;
  countsOf(rle).forEach((length, run) => mask.fill(run % 2, end, (end += length)));
  const { polygons, holes } = traceColumns(mask, height, 0);
  if (holes.length === 0) return polygons;
  const cuts = [0, ...new Set(holes), width];
  return cuts
    .slice(1)
    .flatMap(
      (right, cut) => traceColumns(mask.subarray(cuts[cut] * height, right * height), height, cuts[cut]).polygons,
    );
}

/** `mask` runs down its columns, of which the first is `left`. `holes` has each hole's first column, in rising order. */
function traceColumns(mask: Uint8Array, height: number, left: number): { polygons: number[][]; holes: number[] } {
  const covers = (x: number, y: number, heading: number): boolean => {
    const [column, row] = [x + HEADINGS[heading].pixelX, y + HEADINGS[heading].pixelY];
    return row >= 0 && row < height && mask[column * height + row] === 1;
  };

  // Every outline runs rightwards along the top of some pixel, with the mask on its right.
  const tracedTops = new Set<number>();
  const polygons: number[][] = [];
  const holes: number[] = [];
  for (let start = mask.indexOf(1); start >= 0; start = mask.indexOf(1, start + 1)) {
    if ((start % height > 0 && mask[start - 1]) || tracedTops.has(start)) continue;
    const corners: number[] = [];
    let [x, y, heading, area] = [Math.floor(start / height), start % height, 0, 0];
    while (heading !== 0 || !tracedTops.has(x * height + y)) {
      if (heading === 0) tracedTops.add(x * height + y);
      area += x * HEADINGS[heading].y;
      x += HEADINGS[heading].x;
      y += HEADINGS[heading].y;
      const [toRight, toLeft] = [(heading + 1) % 4, (heading + UP) % 4];
      const next = !covers(x, y, heading) ? toRight : covers(x, y, toLeft) ? toLeft : heading;
      if (next !== heading) corners.push(left + x, y);
      heading = next;
    }
    if (area > 0) polygons.push(corners);
    // The outline of a hole runs the other way round.
    else holes.push(left + Math.floor(start / height));
  }
  return { polygons, holes };
}
