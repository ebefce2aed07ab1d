import { at } from '../../kernels/assembly/simd';

/** The two rims of a gap lie on one surface if their depths differ by less than this share, plus a slope per pixel. */
const SAME_SURFACE: f32 = 0.04;
const STEEPEST_SLOPE: f32 = 0.008;
/** A pixel joins the nearer rim only if its squared Lab distance to the farther is this many times larger. */
const BACKGROUND_PREFERENCE: f32 = 4;
const COLOR_NOISE: f32 = 25;
/** A guess across a step, or from one rim, counts for this much of one between two rims of a surface. */
const DOUBTFUL: f32 = 0.25;

// @inline
function colorDistance(lab: usize, pixels: i32, first: i32, second: i32): f32 {
  let sum = COLOR_NOISE;
  for (let plane = 0; plane < 3 * pixels; plane += pixels) {
    const difference = load<f32>(at(lab, plane + first)) - load<f32>(at(lab, plane + second));
    sum += difference * difference;
  }
  return sum;
}

/**
 * Guesses the inverse depth of holes from the measured pixels at both ends of each gap, along all rows or all columns.
 * Adds weight · guess to `sums` and weight to `weights`; short gaps weigh most. `lab` is three planes.
 */
export function fillAlongLines(
  depth: usize,
  lab: usize,
  sums: usize,
  weights: usize,
  lines: i32,
  lineStep: i32,
  length: i32,
  step: i32,
): void {
  const pixels = lines * length;
  for (let line = 0; line < lines; line++) {
    const origin = line * lineStep;
    for (let end = 0; end < length; end++) {
      if (load<f32>(at(depth, origin + end * step)) > 0) continue;
      const start = end - 1;
      while (end < length && !(load<f32>(at(depth, origin + end * step)) > 0)) end++;
      if (start < 0 && end == length) break;

      const before = origin + (start < 0 ? end : start) * step;
      const after = origin + (end == length ? start : end) * step;
      const inverseBefore: f32 = 1 / load<f32>(at(depth, before));
      const inverseAfter: f32 = 1 / load<f32>(at(depth, after));
      const gap = <f32>(end - start);
      const allowed = (SAME_SURFACE + STEEPEST_SLOPE * gap) * min(inverseBefore, inverseAfter);
      const oneSurface = before != after && abs(inverseAfter - inverseBefore) < allowed;
      const far = inverseBefore < inverseAfter ? before : after;
      const near = before + after - far;

      for (let position = start + 1; position < end; position++) {
        const pixel = origin + position * step;
        let guess: f32;
        let weight: f32;
        if (oneSurface) {
          // Inverse depth is linear across a plane.
          guess = inverseBefore + ((inverseAfter - inverseBefore) * <f32>(position - start)) / gap;
          weight = 1 / <f32>((position - start) * (end - position));
        } else {
          const likeNear =
            BACKGROUND_PREFERENCE * colorDistance(lab, pixels, pixel, near) < colorDistance(lab, pixels, pixel, far);
          const rim = likeNear ? near : far;
          guess = rim == before ? inverseBefore : inverseAfter;
          const reach = <f32>(rim == origin + start * step ? position - start : end - position);
          weight = DOUBTFUL / (reach * reach);
        }
        store<f32>(at(sums, pixel), load<f32>(at(sums, pixel)) + weight * guess);
        store<f32>(at(weights, pixel), load<f32>(at(weights, pixel)) + weight);
      }
    }
  }
}
