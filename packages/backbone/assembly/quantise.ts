// Turns a layer's weights into bytes. Four of its outputs are worked on at once, one in each lane.
import { transposeBlock } from '../../kernels/assembly/multiply';
import { at, scale } from '../../kernels/assembly/simd';

const LIMIT: f32 = 127;
const TINY: f32 = 1e-30;

/** The Walsh–Hadamard transform of each run of `run` vectors, not normalised. */
function mix(lanes: usize, count: i32, run: i32): void {
  const end = at(lanes, 4 * count);
  for (let gap: usize = 16; gap < <usize>(16 * run); gap <<= 1) {
    for (let start = lanes; start < end; start += 2 * gap) {
      for (let first = start; first < start + gap; first += 16) {
        const a = v128.load(first);
        const b = v128.load(first + gap);
        v128.store(first, f32x4.add(a, b));
        v128.store(first + gap, f32x4.sub(a, b));
      }
    }
  }
}

/** The largest size of a value, or of the sum of a pair. */
function reach(lanes: usize, count: i32): v128 {
  let largest = f32x4.splat(TINY);
  for (let index = 0; index < count; index += 2) {
    const a = v128.load(at(lanes, 4 * index));
    const b = v128.load(at(lanes, 4 * index), 16);
    largest = f32x4.pmax(largest, f32x4.pmax(f32x4.pmax(f32x4.abs(a), f32x4.abs(b)), f32x4.abs(f32x4.add(a, b))));
  }
  return largest;
}

/**
 * `weights` has a row per output, and `bytes` gets a row per input. `steps` gets what 1 stands for in each output.
 * `lanes` is scratch for 4 · `inputs` values.
 */
export function quantiseWeights(
  weights: usize,
  outputs: i32,
  inputs: i32,
  run: i32,
  lanes: usize,
  bytes: usize,
  steps: usize,
): void {
  for (let output = 0; output < outputs; output += 4) {
    for (let input = 0; input < inputs; input += 4) {
      transposeBlock(at(weights, output * inputs + input), inputs, at(lanes, 4 * input), 4);
    }
    mix(lanes, inputs, run);
    const step = scale(reach(lanes, inputs), 1 / LIMIT);
    v128.store(at(steps, output), step);
    const factor = f32x4.div(f32x4.splat(1), step);
    for (let input = 0; input < inputs; input++) {
      // Adding 1.5·2^23 leaves the nearest whole number in the low bits.
      const whole = f32x4.add(f32x4.mul(v128.load(at(lanes, 4 * input)), factor), f32x4.splat(12582912));
      const packed = i8x16.shuffle(whole, whole, 0, 4, 8, 12, 0, 4, 8, 12, 0, 4, 8, 12, 0, 4, 8, 12);
      store<i32>(bytes + <usize>(input * outputs + output), i32x4.extract_lane(packed, 0));
    }
  }
}
