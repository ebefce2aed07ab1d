// Element-wise steps of a net. Counts need not be multiples of four: the arena leaves slack after every block.
import { at, clamp, mulAdd, scale, square } from '../../kernels/assembly/simd';

/** Copies one row into every row. */
export function repeatRow(row: usize, columns: i32, rows: i32, target: usize): void {
  for (let index = 0; index < rows; index++) memory.copy(at(target, index * columns), row, (<usize>columns) << 2);
}

export function widenBytes(bytes: usize, count: i32, target: usize): void {
  for (let index = 0; index < count; index += 4) {
    const lanes = i32x4.extend_low_i16x8_u(i16x8.extend_low_i8x16_u(v128.load32_zero(bytes + index)));
    v128.store(at(target, index), f32x4.convert_i32x4_s(lanes));
  }
}

/** value · factor + offset of its column, kept within ±`limit`. `target` must not be `source`. */
export function scaleColumns(
  source: usize,
  rows: i32,
  columns: i32,
  factors: usize,
  offsets: usize,
  limit: f32,
  target: usize,
): void {
  for (let row = 0; row < rows; row++) {
    for (let column = 0; column < columns; column += 4) {
      const value = v128.load(at(source, row * columns + column));
      const scaled = mulAdd(value, v128.load(at(factors, column)), v128.load(at(offsets, column)));
      v128.store(at(target, row * columns + column), clamp(scaled, -limit, limit));
    }
  }
}

export function rectify(values: usize, count: i32): void {
  for (let index = 0; index < count; index += 4) {
    v128.store(at(values, index), f32x4.pmax(v128.load(at(values, index)), f32x4.splat(0)));
  }
}

/** Zeroes a share `rate` of the values and scales up the rest. `seeds` starts four xorshift generators. */
export function dropOut(values: usize, count: i32, rate: f32, seeds: usize): void {
  const threshold = i16x8.splat(<i16>(<i32>(rate * 65536) - 32768));
  const gain: f32 = 1 / (1 - rate);
  let state = v128.load(seeds);
  for (let index = 0; index < count; index += 8) {
    state = v128.xor(state, i32x4.shl(state, 13));
    state = v128.xor(state, i32x4.shr_u(state, 17));
    state = v128.xor(state, i32x4.shl(state, 5));
    const kept = i16x8.ge_s(state, threshold);
    const address = at(values, index);
    v128.store(address, v128.and(scale(v128.load(address), gain), i32x4.extend_low_i16x8_s(kept)));
    v128.store(address, v128.and(scale(v128.load(address, 16), gain), i32x4.extend_high_i16x8_s(kept)), 16);
  }
}

/** Passes a gradient, times `gain`, only where the output was positive. */
export function gateGradient(gradient: usize, outputs: usize, count: i32, gain: f32): void {
  for (let index = 0; index < count; index += 4) {
    const open = f32x4.gt(v128.load(at(outputs, index)), f32x4.splat(0));
    v128.store(at(gradient, index), v128.and(scale(v128.load(at(gradient, index)), gain), open));
  }
}

/** Adding and taking away this flushes what is far smaller to zero, since subnormal floats are very slow. */
const FLUSH: f32 = 1e-22;

// @inline
function flush(vector: v128): v128 {
  return f32x4.sub(f32x4.add(vector, f32x4.splat(FLUSH)), f32x4.splat(FLUSH));
}

/** One AdamW step, which also clears the gradient. `stride` and `epsilon` already hold the bias corrections. */
export function adamStep(
  values: usize,
  gradient: usize,
  means: usize,
  squares: usize,
  count: i32,
  meanKeep: f32,
  squareKeep: f32,
  stride: f32,
  epsilon: f32,
  shrink: f32,
): void {
  for (let index = 0; index < count; index += 4) {
    const slope = v128.load(at(gradient, index));
    const mean = flush(f32x4.add(scale(v128.load(at(means, index)), meanKeep), scale(slope, 1 - meanKeep)));
    const power = flush(
      f32x4.add(scale(v128.load(at(squares, index)), squareKeep), scale(square(slope), 1 - squareKeep)),
    );
    const step = f32x4.div(scale(mean, stride), f32x4.add(f32x4.sqrt(power), f32x4.splat(epsilon)));
    v128.store(at(values, index), f32x4.sub(scale(v128.load(at(values, index)), shrink), step));
    v128.store(at(means, index), mean);
    v128.store(at(squares, index), power);
    v128.store(at(gradient, index), f32x4.splat(0));
  }
}
