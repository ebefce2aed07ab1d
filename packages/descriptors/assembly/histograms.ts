import { at, scale, sumLanes } from '../../kernels/assembly/simd';

const TINY: f32 = 1e-12;

/** Writes the square roots of a histogram's shares: a vector of length 1, or 0. Both are padded to whole vectors. */
export function rootShares(histogram: usize, bins: i32, target: usize): void {
  let sums = f32x4.splat(TINY);
  for (let bin = 0; bin < bins; bin += 4) sums = f32x4.add(sums, v128.load(at(histogram, bin)));
  const factor: f32 = 1 / sumLanes(sums);
  for (let bin = 0; bin < bins; bin += 4)
    v128.store(at(target, bin), f32x4.sqrt(scale(v128.load(at(histogram, bin)), factor)));
}
