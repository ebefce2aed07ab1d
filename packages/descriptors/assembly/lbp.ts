import { at } from '../../kernels/assembly/simd';
import { rootShares } from './histograms';

// @inline
function brighter(neighbours: usize, centre: v128, bit: i32): v128 {
  return v128.and(f32x4.gt(v128.load(neighbours), centre), i32x4.splat(1 << bit));
}

/**
 * A bit for each brighter neighbour of each pixel, clockwise from the right one. `padded` has a margin of one pixel all
 * round; `patterns` has none.
 */
export function binaryPatterns(padded: usize, width: i32, height: i32, patterns: usize): void {
  const stride = width + 2;
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x += 4) {
      const above = at(padded, y * stride + x);
      const beside = at(above, stride);
      const below = at(beside, stride);
      const centre = v128.load(beside, 4);
      let bits = v128.or(brighter(beside + 8, centre, 0), brighter(below + 8, centre, 1));
      bits = v128.or(bits, v128.or(brighter(below + 4, centre, 2), brighter(below, centre, 3)));
      bits = v128.or(bits, v128.or(brighter(beside, centre, 4), brighter(above, centre, 5)));
      bits = v128.or(bits, v128.or(brighter(above + 4, centre, 6), brighter(above + 8, centre, 7)));
      v128.store(at(patterns, y * width + x), bits);
    }
  }
}

/** For each square cell, row by row, the root shares of its patterns' `bins`, in zeroed rows `stride` values apart. */
export function countPatterns(
  patterns: usize,
  width: i32,
  height: i32,
  cell: i32,
  binOfPattern: usize,
  bins: i32,
  target: usize,
  stride: i32,
): void {
  for (let top = 0; top < height; top += cell) {
    for (let left = 0; left < width; left += cell, target = at(target, stride)) {
      for (let y = top; y < min(top + cell, height); y++) {
        for (let x = left; x < min(left + cell, width); x++) {
          const count = at(target, load<u8>(binOfPattern + load<usize>(at(patterns, y * width + x))));
          store<f32>(count, load<f32>(count) + 1);
        }
      }
      rootShares(target, bins, target);
    }
  }
}
