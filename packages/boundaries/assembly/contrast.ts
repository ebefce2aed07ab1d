// Contrast across superpixel edges. A pixel's record is three vectors: (L, a, b, ln z), its normal, and its point.
import { at, log } from '../../kernels/assembly/simd';

const RECORD = 12;
const NORMAL = 16;
const POINT = 32;

/** Stores lane k of the four vectors as one vector, in the record k places after `target`. */
// @inline
function storeTransposed(target: usize, a: v128, b: v128, c: v128, d: v128): void {
  const lowAB = v128.shuffle<f32>(a, b, 0, 4, 1, 5);
  const lowCD = v128.shuffle<f32>(c, d, 0, 4, 1, 5);
  const highAB = v128.shuffle<f32>(a, b, 2, 6, 3, 7);
  const highCD = v128.shuffle<f32>(c, d, 2, 6, 3, 7);
  v128.store(target, v128.shuffle<f32>(lowAB, lowCD, 0, 1, 4, 5));
  v128.store(at(target, RECORD), v128.shuffle<f32>(lowAB, lowCD, 2, 3, 6, 7));
  v128.store(at(target, 2 * RECORD), v128.shuffle<f32>(highAB, highCD, 0, 1, 4, 5));
  v128.store(at(target, 3 * RECORD), v128.shuffle<f32>(highAB, highCD, 2, 3, 6, 7));
}

/** `planes` holds nine planes of `pixels` values: Lab, normals, points. Up to three records past the last are written. */
export function packRecords(planes: usize, pixels: i32, records: usize): void {
  const zero = f32x4.splat(0);
  const plane = (<usize>pixels) << 2;
  for (let pixel = 0; pixel < pixels; pixel += 4) {
    const lab = at(planes, pixel);
    const normal = lab + 3 * plane;
    const point = lab + 6 * plane;
    const z = v128.load(point + 2 * plane);
    const record = at(records, pixel * RECORD);
    storeTransposed(record, v128.load(lab), v128.load(lab + plane), v128.load(lab + 2 * plane), log(z));
    storeTransposed(record + NORMAL, v128.load(normal), v128.load(normal + plane), v128.load(normal + 2 * plane), zero);
    storeTransposed(record + POINT, v128.load(point), v128.load(point + plane), z, zero);
  }
}

// @inline
function accumulate(sum: usize, values: v128): void {
  v128.store(sum, f32x4.add(v128.load(sum), values));
}

/** Adds each pixel's record to its superpixel's. */
export function sumRecords(records: usize, labels: usize, pixels: i32, sums: usize): void {
  for (let pixel = 0; pixel < pixels; pixel++) {
    const record = at(records, pixel * RECORD);
    const sum = at(sums, load<i32>(at(labels, pixel)) * RECORD);
    accumulate(sum, v128.load(record));
    accumulate(sum + NORMAL, v128.load(record, NORMAL));
    accumulate(sum + POINT, v128.load(record, POINT));
  }
}

/** The sum of each vector's first three lanes. */
// @inline
function sumEach(a: v128, b: v128, c: v128, d: v128): v128 {
  const pairsAB = f32x4.add(v128.shuffle<f32>(a, b, 0, 4, 1, 5), v128.shuffle<f32>(a, b, 2, 6, 3, 7));
  const pairsCD = f32x4.add(v128.shuffle<f32>(c, d, 0, 4, 1, 5), v128.shuffle<f32>(c, d, 2, 6, 3, 7));
  return f32x4.add(v128.shuffle<f32>(pairsAB, pairsCD, 0, 1, 4, 5), v128.shuffle<f32>(pairsAB, pairsCD, 2, 3, 6, 7));
}

/**
 * Adds three vectors: the step in (L, a, b, ln z); its size; and the squared step in the normal, the convexity, and
 * how far each point lies before the other's tangent plane, these three as shares of the depth.
 */
// @inline
function addContrast(first: usize, second: usize, sums: usize): void {
  const step = f32x4.sub(v128.load(second), v128.load(first));
  const firstNormal = v128.load(first, NORMAL);
  const secondNormal = v128.load(second, NORMAL);
  const turn = f32x4.sub(secondNormal, firstNormal);
  const depths = f32x4.add(v128.load32_splat(first, POINT + 8), v128.load32_splat(second, POINT + 8));
  const shift = f32x4.div(f32x4.sub(v128.load(second, POINT), v128.load(first, POINT)), depths);
  const shape = sumEach(
    f32x4.mul(turn, turn),
    f32x4.mul(turn, shift),
    f32x4.mul(firstNormal, shift),
    f32x4.neg(f32x4.mul(secondNormal, shift)),
  );
  accumulate(sums, step);
  accumulate(sums + 16, f32x4.abs(step));
  accumulate(sums + 32, shape);
}

/**
 * For each crossing and each reach, compares the pixels that far back on either side, from the superpixel with the
 * lower id to the other. An edge's row of `sums` has a record per reach.
 */
export function sumContrasts(
  records: usize,
  labels: usize,
  width: i32,
  height: i32,
  crossingFrom: usize,
  crossingTo: usize,
  crossingEdge: usize,
  crossings: i32,
  reaches: usize,
  reachCount: i32,
  sums: usize,
): void {
  for (let crossing = 0; crossing < crossings; crossing++) {
    const from = load<i32>(at(crossingFrom, crossing));
    const to = load<i32>(at(crossingTo, crossing));
    const step = to - from;
    const downward = step == width;
    const row = from / width;
    const roomBefore = select(row, from - row * width, downward);
    const roomAfter = select(height, width, downward) - 2 - roomBefore;
    const inOrder = load<i32>(at(labels, from)) < load<i32>(at(labels, to));
    const edgeSums = at(sums, load<i32>(at(crossingEdge, crossing)) * reachCount * RECORD);
    for (let index = 0; index < reachCount; index++) {
      const reach = load<i32>(at(reaches, index));
      const before = at(records, (from - step * min(reach, roomBefore)) * RECORD);
      const after = at(records, (to + step * min(reach, roomAfter)) * RECORD);
      addContrast(select(before, after, inOrder), select(after, before, inOrder), at(edgeSums, index * RECORD));
    }
  }
}

/** Turns the sums into means that do not depend on which side came first. */
export function averageContrasts(sums: usize, lengths: usize, edges: i32, reachCount: i32): void {
  for (let edge = 0; edge < edges; edge++) {
    const share = f32x4.splat(1 / <f32>load<i32>(at(lengths, edge)));
    for (let index = 0; index < reachCount; index++) {
      const record = at(sums, (edge * reachCount + index) * RECORD);
      v128.store(record, f32x4.abs(f32x4.mul(v128.load(record), share)));
      v128.store(record, f32x4.mul(v128.load(record, 16), share), 16);
      const shape = f32x4.mul(v128.load(record, 32), share);
      const swapped = v128.shuffle<f32>(shape, shape, 0, 1, 3, 2);
      v128.store(record, v128.shuffle<f32>(f32x4.pmin(shape, swapped), f32x4.pmax(shape, swapped), 0, 1, 2, 7), 32);
    }
  }
}
