// An edge is eight bytes: the bits of its weight, which sort as the weight does, then `direction << 28 | first pixel`.
import { at } from '../../kernels/assembly/simd';

export const DIRECTION_SHIFT = 28;
export const PIXEL_MASK = (1 << DIRECTION_SHIFT) - 1;
const LARGEST_DIGIT_BITS = 12;

// @inline
export function edgeAt(edges: usize, index: i32): usize {
  return edges + ((<usize>index) << 3);
}

// @inline
function wanted(weights: usize, roots: usize, step: i32, low: v128, high: v128): v128 {
  const bits = v128.load(weights);
  const inRange = v128.andnot(i32x4.lt_s(bits, high), i32x4.lt_s(bits, low));
  return v128.andnot(inRange, i32x4.eq(v128.load(roots), v128.load(at(roots, step))));
}

/**
 * Appends the edges of one direction, from pixel `first` up to `end`, whose weight's bits lie from `low` up to `high` and
 * whose ends have different `roots`. Returns the new count.
 */
export function collectEdges(
  weights: usize,
  roots: usize,
  direction: i32,
  step: i32,
  first: i32,
  end: i32,
  low: i32,
  high: i32,
  edges: usize,
  count: i32,
): i32 {
  const lows = i32x4.splat(low);
  const highs = i32x4.splat(high);
  for (let block = first; block < end; block += 64) {
    let found: u64 = 0;
    for (let offset = 0; offset < 64 && block + offset < end; offset += 16) {
      const weight = at(weights, block + offset);
      const root = at(roots, block + offset);
      const front = i16x8.narrow_i32x4_s(
        wanted(weight, root, step, lows, highs),
        wanted(weight + 16, root + 16, step, lows, highs),
      );
      const back = i16x8.narrow_i32x4_s(
        wanted(weight + 32, root + 32, step, lows, highs),
        wanted(weight + 48, root + 48, step, lows, highs),
      );
      found |= u64(i8x16.bitmask(i8x16.narrow_i16x8_s(front, back))) << u64(offset);
    }
    if (end - block < 64) found &= u64.MAX_VALUE >>> u64(64 - (end - block));
    for (; found != 0; found &= found - 1) {
      const pixel = block + <i32>ctz(found);
      store<i32>(edgeAt(edges, count), load<i32>(at(weights, pixel)));
      store<i32>(edgeAt(edges, count++), (direction << DIRECTION_SHIFT) | pixel, 4);
    }
  }
  return count;
}

/**
 * A stable radix sort of edges whose weights' bits lie from `low` up to `high`. Returns `edges` or `spare`, whichever
 * holds the result. `counters` is scratch for 4,096 values.
 */
export function sortEdges(edges: usize, spare: usize, count: i32, low: i32, high: i32, counters: usize): usize {
  const bits = 32 - clz(high - 1 - low);
  const passes = (bits + LARGEST_DIGIT_BITS - 1) / LARGEST_DIGIT_BITS;
  for (let pass = 0; pass < passes; pass++) {
    const digitBits = (bits + passes - 1) / passes;
    const shift = pass * digitBits;
    const mask = (1 << digitBits) - 1;
    const end = edgeAt(edges, count);
    memory.fill(counters, 0, (mask + 1) << 2);
    for (let edge = edges; edge < end; edge += 8) {
      const counter = at(counters, ((load<i32>(edge) - low) >>> shift) & mask);
      store<i32>(counter, load<i32>(counter) + 8);
    }
    for (let digit = 0, next = spare; digit <= mask; digit++) {
      const bytes = load<usize>(at(counters, digit));
      store<usize>(at(counters, digit), next);
      next += bytes;
    }
    for (let edge = edges; edge < end; edge += 8) {
      const both = load<u64>(edge);
      const counter = at(counters, ((<i32>both - low) >>> shift) & mask);
      const place = load<usize>(counter);
      store<u64>(place, both);
      store<usize>(counter, place + 8);
    }
    const sorted = spare;
    spare = edges;
    edges = sorted;
  }
  return edges;
}
