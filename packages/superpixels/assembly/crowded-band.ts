// A band that holds much of a large frame's edges, as on a flat or a noisy one, is taken in pieces.
import { at } from '../../kernels/assembly/simd';
import { BAND_SHIFT, chunkEnd, countChunks, EDGE_BYTES, firstLink } from './bands';

/** A weight's *level* is its place within its band. */
const LEVEL_MASK = (1 << BAND_SHIFT) - 1;

/** Adds up the band's edges by level. */
export function countLevels(bands: usize, band: i32, pool: usize, counts: usize): void {
  for (let left = countChunks(bands, band), end = firstLink(bands, band); left > 0; left--) {
    const chunk = load<usize>(end);
    end = chunkEnd(bands, band, pool, chunk, left);
    for (let edge = chunk; edge < end; edge += EDGE_BYTES) {
      const counter = at(counts, load<i32>(edge) & LEVEL_MASK);
      store<i32>(counter, load<i32>(counter) + 1);
    }
  }
}

/** Of the band's edges with a level from `low` up to `high`, passes over `skip` and copies the next `count` to `edges`. */
export function pickEdges(
  bands: usize,
  band: i32,
  pool: usize,
  low: i32,
  high: i32,
  skip: i32,
  count: i32,
  edges: usize,
): void {
  let place = -skip;
  for (let left = countChunks(bands, band), end = firstLink(bands, band); left > 0 && place < count; left--) {
    const chunk = load<usize>(end);
    end = chunkEnd(bands, band, pool, chunk, left);
    for (let edge = chunk; edge < end; edge += EDGE_BYTES) {
      // Written in any case, and kept by moving on: that needs no branch. The place after the last takes the rest.
      store<u64>(edges + EDGE_BYTES * <usize>min(<u32>place, <u32>count), load<u64>(edge));
      place += i32(<u32>((load<i32>(edge) & LEVEL_MASK) - low) < <u32>(high - low));
    }
  }
}
