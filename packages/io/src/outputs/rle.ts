import { once, sum, type Size } from '@depthcut/core/internal';
import * as z from 'zod';

/** A COCO mask: lengths of runs of 0s and 1s in turn, down the columns, as a compressed string or a plain list. */
export interface Rle<Counts = string> {
  readonly size: readonly [height: number, width: number];
  readonly counts: Counts;
}

/** For masks in other tools' files. */
export const RLE = z.object({ size: z.tuple([z.int(), z.int()]), counts: z.union([z.string(), z.array(z.int())]) });

export function fillsImage(counts: readonly number[], { width, height }: Size): boolean {
  return counts.every((count) => count >= 0) && sum(counts) === width * height;
}

/** An id image cut into runs of one id, down the columns. Run `r` covers `starts[r]` up to `starts[r + 1]`. */
export interface ColumnRuns extends Size {
  readonly ids: readonly number[];
  readonly starts: readonly number[];
}

export function columnRuns(image: ArrayLike<number>, { width, height }: Size): ColumnRuns {
  const ids: number[] = [];
  const starts: number[] = [];
  let current = -1;
  for (let column = 0; column < width; column++) {
    for (let row = 0, pixel = column; row < height; row++, pixel += width) {
      if (image[pixel] === current) continue;
      current = image[pixel];
      ids.push(current);
      starts.push(column * height + row);
    }
  }
  starts.push(width * height);
  return { width, height, ids, starts };
}

/** Builds a mask from its spans of 1s, given in rising order. */
export class RleBuilder {
  private readonly counts: number[] = [];
  private end = 0;

  add(start: number, end: number): void {
    if (start === this.end && this.counts.length > 0) this.counts[this.counts.length - 1] += end - start;
    else this.counts.push(start - this.end, end - start);
    this.end = end;
  }

  finish({ width, height }: Size): Rle {
    const rest = width * height - this.end;
    return { size: [height, width], counts: compressCounts(rest > 0 ? [...this.counts, rest] : this.counts) };
  }
}

/** The mask of each id above 0 that occurs. */
export function masksOfIds(image: ArrayLike<number>, size: Size): Map<number, Rle> {
  const { ids, starts } = columnRuns(image, size);
  const builders = new Map<number, RleBuilder>();
  ids.forEach((id, run) => {
    if (id === 0) return;
    once(builders, id, () => new RleBuilder()).add(starts[run], starts[run + 1]);
  });
  return new Map([...builders].map(([id, builder]) => [id, builder.finish(size)]));
}

/** The mask of all pixels above 0. */
export function encodeMask(mask: ArrayLike<number>, size: Size): Rle {
  const { ids, starts } = columnRuns(mask, size);
  const builder = new RleBuilder();
  ids.forEach((id, run) => id > 0 && builder.add(starts[run], starts[run + 1]));
  return builder.finish(size);
}

// The string holds each count, less the count two before it, in groups of five bits, lowest first.
const FIRST_CHARACTER = 48;
const GROUP = 0b011111;
const SIGN = 0b010000;
const MORE = 0b100000;

const ASCII = new TextDecoder();

function compressCounts(counts: readonly number[]): string {
  // A string that grows by characters keeps 32 bytes for each.
  const codes: number[] = [];
  counts.forEach((count, index) => {
    let rest = index > 2 ? count - counts[index - 2] : count;
    for (let more = true; more;) {
      const group = rest & GROUP;
      rest >>= 5;
      more = rest !== (group & SIGN ? -1 : 0);
      codes.push(FIRST_CHARACTER + group + (more ? MORE : 0));
    }
  });
  return ASCII.decode(new Uint8Array(codes));
}

/** The run lengths of either encoding. */
export function countsOf({ counts }: Rle<string | readonly number[]>): readonly number[] {
  if (typeof counts !== 'string') return counts;
  const lengths: number[] = [];
  for (let at = 0, value = 0, shift = 0; at < counts.length; at++) {
    const group = counts.charCodeAt(at) - FIRST_CHARACTER;
    value |= (group & GROUP) << shift;
    shift += 5;
    if (group & MORE) continue;
    if (group & SIGN) value |= -1 << shift;
    lengths.push(value + (lengths.length > 2 ? lengths[lengths.length - 2] : 0));
    value = shift = 0;
  }
  return lengths;
}

/** The pixel count, and the box as x, y, width and height; all 0 for an empty mask. */
export function measureMask(rle: Rle<string | readonly number[]>): {
  area: number;
  bounds: [number, number, number, number];
} {
  const [height] = rle.size;
  let [area, start, left, top, right, bottom] = [0, 0, Infinity, Infinity, -1, -1];
  countsOf(rle).forEach((length, run) => {
    if (run % 2 === 1 && length > 0) {
      const [firstColumn, lastColumn] = [Math.floor(start / height), Math.floor((start + length - 1) / height)];
      const wraps = lastColumn > firstColumn;
      area += length;
      left = Math.min(left, firstColumn);
      right = lastColumn;
      top = Math.min(top, wraps ? 0 : start % height);
      bottom = Math.max(bottom, wraps ? height - 1 : (start + length - 1) % height);
    }
    start += length;
  });
  return { area, bounds: area > 0 ? [left, top, right - left + 1, bottom - top + 1] : [0, 0, 0, 0] };
}
