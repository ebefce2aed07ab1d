import { countsOf, type Rle } from './rle';

export interface Outlines {
  /** One for each 4-connected piece: x, y, x, y … along the edges of its pixels, so never fewer than four points. */
  readonly polygons: number[][];
  /** The pixels of holes, which COCO's polygons cannot leave out. */
  readonly filledPixels: number;
}

/** Right, down, left and up: a step, and where the pixel to the right of that step lies from its start. */
const HEADINGS = [
  { x: 1, y: 0, pixelX: 0, pixelY: 0 },
  { x: 0, y: 1, pixelX: -1, pixelY: 0 },
  { x: -1, y: 0, pixelX: -1, pixelY: -1 },
  { x: 0, y: -1, pixelX: 0, pixelY: -1 },
];
const UP = 3;

export function traceOutlines(rle: Rle): Outlines {
  const [height, width] = rle.size;
  const mask = new Uint8Array(width * height);
  let end = 0;
  countsOf(rle).forEach((length, run) => mask.fill(run % 2, end, (end += length)));
  const covers = (x: number, y: number, heading: number): boolean => {
    const [column, row] = [x + HEADINGS[heading].pixelX, y + HEADINGS[heading].pixelY];
    return row >= 0 && row < height && mask[column * height + row] === 1;
  };

  // Every outline runs rightwards along the top of some pixel, with the mask on its right.
  const tracedTops = new Set<number>();
  const polygons: number[][] = [];
  let filledPixels = 0;
  for (let start = mask.indexOf(1); start >= 0; start = mask.indexOf(1, start + 1)) {
    if ((start % height > 0 && mask[start - 1]) || tracedTops.has(start)) continue;
    const corners: number[] = [];
    let [x, y, heading, area] = [Math.floor(start / height), start % height, 0, 0];
    while (heading !== 0 || !tracedTops.has(x * height + y)) {
      if (heading === 0) tracedTops.add(x * height + y);
      area += x * HEADINGS[heading].y;
      x += HEADINGS[heading].x;
      y += HEADINGS[heading].y;
      const [right, left] = [(heading + 1) % 4, (heading + UP) % 4];
      const next = !covers(x, y, heading) ? right : covers(x, y, left) ? left : heading;
      if (next !== heading) corners.push(x, y);
      heading = next;
    }
    if (area > 0) polygons.push(corners);
    // The outline of a hole runs the other way round.
    else filledPixels -= area;
  }
  return { polygons, filledPixels };
}
