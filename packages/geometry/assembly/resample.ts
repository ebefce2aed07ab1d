// Separable resampling. Each axis comes as `taps` rows of source indices and of weights, a column per target pixel.
import { at, mulAdd } from '../../kernels/assembly/simd';

/** Depths further apart than this share of their distance lie on different surfaces, and are never averaged. */
const SAME_SURFACE: f32 = 0.05;

// @inline
function gather(values: usize, indices: usize): v128 {
  let lanes = v128.load32_zero(at(values, load<i32>(indices)));
  lanes = v128.load32_lane(at(values, load<i32>(indices, 4)), lanes, 1);
  lanes = v128.load32_lane(at(values, load<i32>(indices, 8)), lanes, 2);
  return v128.load32_lane(at(values, load<i32>(indices, 12)), lanes, 3);
}

/** `row` is scratch for `sourceWidth` values. The index rows are readable up to three entries past their end. */
export function resamplePlane(
  source: usize,
  sourceWidth: i32,
  target: usize,
  width: i32,
  height: i32,
  columns: usize,
  columnWeights: usize,
  columnTaps: i32,
  rows: usize,
  rowWeights: usize,
  rowTaps: i32,
  row: usize,
): void {
  for (let y = 0; y < height; y++) {
    memory.fill(row, 0, sourceWidth << 2);
    for (let tap = y; tap < rowTaps * height; tap += height) {
      const line = at(source, load<i32>(at(rows, tap)) * sourceWidth);
      const weight = v128.load32_splat(at(rowWeights, tap));
      for (let x = 0; x < sourceWidth; x += 4) {
        v128.store(at(row, x), mulAdd(v128.load(at(line, x)), weight, v128.load(at(row, x))));
      }
    }
    for (let x = 0; x < width; x += 4) {
      let sum = f32x4.splat(0);
      for (let tap = x; tap < columnTaps * width; tap += width) {
        sum = mulAdd(gather(row, at(columns, tap)), v128.load(at(columnWeights, tap)), sum);
      }
      v128.store(at(target, y * width + x), sum);
    }
  }
}

/** From RGB bytes to three float planes, one after another. `row` is scratch for `3·sourceWidth` values. */
export function resampleColor(
  source: usize,
  sourceWidth: i32,
  target: usize,
  width: i32,
  height: i32,
  columns: usize,
  columnWeights: usize,
  columnTaps: i32,
  rows: usize,
  rowWeights: usize,
  rowTaps: i32,
  row: usize,
): void {
  const lineLength = 3 * sourceWidth;
  const pixels = width * height;
  for (let y = 0; y < height; y++) {
    memory.fill(row, 0, lineLength << 2);
    for (let tap = y; tap < rowTaps * height; tap += height) {
      const line = source + <usize>(load<i32>(at(rows, tap)) * lineLength);
      const weight = v128.load32_splat(at(rowWeights, tap));
      for (let x = 0; x < lineLength; x += 8) {
        const bytes = v128.load8x8_u(line + <usize>x);
        const low = f32x4.convert_i32x4_s(i32x4.extend_low_i16x8_u(bytes));
        const high = f32x4.convert_i32x4_s(i32x4.extend_high_i16x8_u(bytes));
        v128.store(at(row, x), mulAdd(low, weight, v128.load(at(row, x))));
        v128.store(at(row, x), mulAdd(high, weight, v128.load(at(row, x), 16)), 16);
      }
    }
    for (let x = 0; x < width; x++) {
      let rgb = f32x4.splat(0);
      for (let tap = x; tap < columnTaps * width; tap += width) {
        rgb = mulAdd(
          v128.load(at(row, 3 * load<i32>(at(columns, tap)))),
          v128.load32_splat(at(columnWeights, tap)),
          rgb,
        );
      }
      const pixel = y * width + x;
      v128.store32_lane(at(target, pixel), rgb, 0);
      v128.store32_lane(at(target, pixels + pixel), rgb, 1);
      v128.store32_lane(at(target, 2 * pixels + pixel), rgb, 2);
    }
  }
}

/** Averages only the taps that lie on the surface of the first measured one; 0 where none was measured. */
export function resampleDepth(
  source: usize,
  sourceWidth: i32,
  target: usize,
  width: i32,
  height: i32,
  columns: usize,
  columnWeights: usize,
  columnTaps: i32,
  rows: usize,
  rowWeights: usize,
  rowTaps: i32,
): void {
  const zero = f32x4.splat(0);
  const tolerance = f32x4.splat(SAME_SURFACE);
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x += 4) {
      let surface = zero;
      let sum = zero;
      let total = zero;
      for (let rowTap = y; rowTap < rowTaps * height; rowTap += height) {
        const line = at(source, load<i32>(at(rows, rowTap)) * sourceWidth);
        const rowWeight = v128.load32_splat(at(rowWeights, rowTap));
        for (let tap = x; tap < columnTaps * width; tap += width) {
          const z = gather(line, at(columns, tap));
          surface = v128.or(surface, v128.and(z, f32x4.le(surface, zero)));
          const near = f32x4.lt(f32x4.abs(f32x4.sub(z, surface)), f32x4.mul(surface, tolerance));
          const weight = v128.and(f32x4.mul(v128.load(at(columnWeights, tap)), rowWeight), near);
          sum = mulAdd(z, weight, sum);
          total = f32x4.add(total, weight);
        }
      }
      v128.store(at(target, y * width + x), v128.and(f32x4.div(sum, total), f32x4.gt(total, zero)));
    }
  }
}
