// An edge is eight bytes: the bits of its weight, which sort as the weight does, then 4 · its first pixel + its direction.
import { at } from '../../kernels/assembly/simd';

const LARGEST_DIGIT_BITS = 12;

// @inline
export function edgeAt(edges: usize, index: i32): usize {
  return edges + ((<usize>index) << 3);
}

/** `shift` and `limit` turn the test for a range into one signed comparison. */
// @inline
function wanted(weights: usize, roots: v128, neighbours: usize, shift: v128, limit: v128): v128 {
  return v128.andnot(i32x4.gt_s(limit, i32x4.add(v128.load(weights), shift)), i32x4.eq(roots, v128.load(neighbours)));
}

/**
 * Appends the edges that start at the pixels from `first` up to `end`, whose weight's bits lie from `low` up to `high`,
 * and whose ends have different `roots`. Returns the new count. Each direction has a plane of `weights`, `stride` apart.
 */
export function collectEdges(
  weights: usize,
  stride: i32,
  roots: usize,
  steps: usize,
  directions: i32,
  first: i32,
  end: i32,
  low: i32,
  high: i32,
  edges: usize,
  count: i32,
): i32 {
  const shift = i32x4.splat(i32.MIN_VALUE - low);
  const limit = i32x4.splat(i32.MIN_VALUE - low + high);
  for (let block = first; block < end; block += 16) {
    const own = at(roots, block);
    const firstRoots = v128.load(own);
    const secondRoots = v128.load(own, 16);
    const thirdRoots = v128.load(own, 32);
    const fourthRoots = v128.load(own, 48);
    // A byte per pixel, with a bit per direction.
    let flags = i8x16.splat(0);
    for (let direction = directions - 1; direction >= 0; direction--) {
      const plane = at(weights, direction * stride + block);
      const other = at(own, load<i32>(at(steps, direction)));
      const front = i16x8.narrow_i32x4_s(
        wanted(plane, firstRoots, other, shift, limit),
        wanted(plane + 16, secondRoots, other + 16, shift, limit),
      );
      const back = i16x8.narrow_i32x4_s(
        wanted(plane + 32, thirdRoots, other + 32, shift, limit),
        wanted(plane + 48, fourthRoots, other + 48, shift, limit),
      );
      flags = i8x16.sub(i8x16.add(flags, flags), i8x16.narrow_i16x8_s(front, back));
    }
    const pairs = i16x8.shr_u(i16x8.shl(v128.or(flags, i16x8.shr_u(flags, 4)), 8), 8);
    for (let found = i64x2.extract_lane(i8x16.narrow_i16x8_u(pairs, pairs), 0); found != 0; found &= found - 1) {
      const edge = 4 * block + <i32>ctz(found);
      store<i32>(edgeAt(edges, count), load<i32>(at(weights, (edge & 3) * stride + (edge >> 2))));
      store<i32>(edgeAt(edges, count++), edge, 4);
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
