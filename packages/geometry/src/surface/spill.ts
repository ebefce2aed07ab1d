// Finds where a mask has run onto a flat surface around its object: the table under it, or the wall behind it.
import { MARGIN, type Patch } from './patch';

/** The lengths in cells, longest first, over which the surroundings are tried for flatness. */
const STRETCHES = [MARGIN - 1, 9, 6];
/** An extrapolation's error grows by this share of the noise for each stretch's length that it goes on. */
const DRIFT = 0.5;
/** A run longer than the first, whose mean stands in front of the surface by the second's share of the noise, is raised. */
const SHORT_RUN = 2;
const RAISED = 0.4;
/** An object with a larger share on the surface around it is flush with that surface, as a mat or a poster is. */
const FLUSH_SHARE = 0.5;

/** Whether the `length` cells before `start` are outside the mask, and lie in one line with it. */
function isFlat({ inverse, inside, noise }: Patch, start: number, stride: number, length: number): boolean {
  const last = inverse[start - length * stride];
  const slope = (inverse[start] - last) / length;
  for (let back = 1; back <= length; back++) {
    const cell = start - back * stride;
    if (inside[cell] || (inverse[cell] > 0 && Math.abs(inverse[cell] - inverse[start] + back * slope) > noise))
      return false;
  }
  return last > 0;
}

/** How many of the mask's cells after `start` carry on the flat stretch before it; 0 if they outnumber it. */
function runOnSurface(patch: Patch, start: number, stride: number): number {
  const { inverse, inside, noise } = patch;
  const length = STRETCHES.find((stretch) => isFlat(patch, start, stride, stretch));
  if (!length) return 0;
  const slope = (inverse[start] - inverse[start - length * stride]) / length;
  let rise = 0;
  for (let run = 0; run < length; run++) {
    const cell = start + (run + 1) * stride;
    const offset = inverse[cell] - inverse[start] - (run + 1) * slope;
    if (!inside[cell] || Math.abs(offset) > noise * (1 + (DRIFT * (run + 1)) / length))
      return run > SHORT_RUN && rise > RAISED * noise * run ? 0 : run;
    rise += offset;
  }
  return 0;
}

/** 1 for each cell of the mask on a surface that lies mostly outside it. Such surfaces are followed in from all four sides. */
export function findSpill(patch: Patch): Uint8Array {
  const { inverse, inside, cells, width } = patch;
  const spill = new Uint8Array(inside.length);
  const strides = [1, -1, width, -width];
  let count = 0;
  for (const cell of cells) {
    if (inside[cell - 1] & inside[cell + 1] & inside[cell - width] & inside[cell + width]) continue;
    for (const stride of strides) {
      if (inside[cell - stride] || inverse[cell - stride] === 0) continue;
      for (let run = runOnSurface(patch, cell - stride, stride) - 1; run >= 0; run--) {
        count += 1 - spill[cell + run * stride];
        spill[cell + run * stride] = 1;
      }
    }
  }
  return count > FLUSH_SHARE * cells.length ? spill.fill(0) : spill;
}
