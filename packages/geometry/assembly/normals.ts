import { at, mulAdd, scale, square } from '../../kernels/assembly/simd';

/** Stands for what lies outside the image: so far from any inverse depth that it gets no weight. */
const OUTSIDE: f32 = -1e4;
/** One-sided differences of inverse depth below this (1/m) count equally; above it, the smaller one wins. */
const DIFFERENCE_NOISE: f32 = 0.006;

export function invert(source: usize, target: usize, count: i32): void {
  const one = f32x4.splat(1);
  for (let index = 0; index < count; index += 4)
    v128.store(at(target, index), f32x4.div(one, v128.load(at(source, index))));
}

/** Smooths `count` values with the pairs that lie 1 to `radius` steps of `stepBytes` to either side. */
function smoothRun(
  source: usize,
  target: usize,
  count: i32,
  stepBytes: usize,
  taps: usize,
  radius: i32,
  range: f32,
): void {
  const zero = f32x4.splat(0);
  const one = f32x4.splat(1);
  for (let x = 0; x < count; x += 4) {
    const address = at(source, x);
    const centre = v128.load(address);
    const twice = f32x4.add(centre, centre);
    // Nearer than a metre, the range grows with the inverse depth, as the shapes there do.
    const perRange = f32x4.div(f32x4.splat(1 / range), f32x4.pmax(centre, one));
    let shift = zero;
    let total = scale(v128.load32_splat(taps), 0.5);
    let offset = stepBytes;
    for (let k = 1; k <= radius; k++, offset += stepBytes) {
      const bend = f32x4.sub(f32x4.add(v128.load(address - offset), v128.load(address + offset)), twice);
      const closeness = f32x4.pmax(f32x4.sub(one, square(f32x4.mul(bend, perRange))), zero);
      const weight = f32x4.mul(square(closeness), v128.load32_splat(at(taps, k)));
      shift = mulAdd(weight, bend, shift);
      total = f32x4.add(total, weight);
    }
    v128.store(at(target, x), f32x4.add(centre, f32x4.div(shift, f32x4.add(total, total))));
  }
}

/**
 * A separable bilateral filter of inverse depth. It weighs opposite taps together, by how far they bend from a
 * straight line through the centre, so planes of any slope pass unchanged, up to steps and to the image's edge.
 * Taps lie `spacing` pixels apart. `row` is scratch for `width + 2·radius·spacing` values.
 */
export function smoothKeepingEdges(
  source: usize,
  target: usize,
  width: i32,
  height: i32,
  taps: usize,
  radius: i32,
  spacing: i32,
  range: f32,
  row: usize,
): void {
  const margin = radius * spacing;
  const middle = at(row, margin);
  for (let x = 0; x < margin; x++) store<f32>(at(row, x), OUTSIDE);
  for (let y = 0; y < height; y++) {
    const reach = min(radius, min(y, height - 1 - y) / spacing);
    smoothRun(at(source, y * width), middle, width, at(0, width * spacing), taps, reach, range);
    for (let x = 0; x < margin; x++) store<f32>(at(middle, width + x), OUTSIDE);
    smoothRun(middle, at(target, y * width), width, at(0, spacing), taps, radius, range);
  }
}

/** The slope at `centre`, taken from the side that does not cross a step. A side outside the image is masked out. */
// @inline
function slope(before: v128, centre: v128, after: v128, hasBefore: v128, hasAfter: v128): v128 {
  const left = v128.and(f32x4.sub(centre, before), hasBefore);
  const right = v128.and(f32x4.sub(after, centre), hasAfter);
  const noise = f32x4.splat(DIFFERENCE_NOISE * DIFFERENCE_NOISE);
  const leftWeight = v128.and(mulAdd(right, right, noise), hasBefore);
  const rightWeight = v128.and(mulAdd(left, left, noise), hasAfter);
  const total = f32x4.pmax(f32x4.add(leftWeight, rightWeight), noise);
  return f32x4.div(mulAdd(left, leftWeight, f32x4.mul(right, rightWeight)), total);
}

/** With q the inverse depth, (a, b) = f·∇q and (x, y) the ray, the normal is along −(a, b, q − a·x − b·y). */
export function normalsOfInverseDepth(
  inverse: usize,
  normalX: usize,
  normalY: usize,
  normalZ: usize,
  width: i32,
  height: i32,
  fx: f32,
  fy: f32,
  cx: f32,
  cy: f32,
): void {
  for (let y = 0; y < height; y++) {
    const above = at(inverse, max(y - 1, 0) * width);
    const below = at(inverse, min(y + 1, height - 1) * width);
    const hasAbove = i32x4.splat(y > 0 ? -1 : 0);
    const hasBelow = i32x4.splat(y < height - 1 ? -1 : 0);
    const fromCentreY = f32x4.splat(<f32>y - cy);
    let columns = f32x4(0, 1, 2, 3);
    for (let x = 0; x < width; x += 4, columns = f32x4.add(columns, f32x4.splat(4))) {
      const pixel = y * width + x;
      const centre = v128.load(at(inverse, pixel));
      const hasLeft = f32x4.gt(columns, f32x4.splat(0));
      const hasRight = f32x4.lt(columns, f32x4.splat(<f32>(width - 1)));
      const across = slope(
        v128.load(at(inverse, pixel) - 4),
        centre,
        v128.load(at(inverse, pixel), 4),
        hasLeft,
        hasRight,
      );
      const down = slope(v128.load(at(above, x)), centre, v128.load(at(below, x)), hasAbove, hasBelow);
      const a = scale(across, fx);
      const b = scale(down, fy);
      const c = f32x4.sub(centre, mulAdd(across, f32x4.sub(columns, f32x4.splat(cx)), f32x4.mul(down, fromCentreY)));
      const toUnit = f32x4.div(f32x4.splat(-1), f32x4.sqrt(mulAdd(a, a, mulAdd(b, b, square(c)))));
      v128.store(at(normalX, pixel), f32x4.mul(a, toUnit));
      v128.store(at(normalY, pixel), f32x4.mul(b, toUnit));
      v128.store(at(normalZ, pixel), f32x4.mul(c, toUnit));
    }
  }
}
