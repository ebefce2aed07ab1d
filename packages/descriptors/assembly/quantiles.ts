// Quantiles of a plane over regions. Each superpixel keeps only the run of histogram bins that its pixels span, and a
// region adds up the runs of its superpixels.
import { at, sumLanes } from '../../kernels/assembly/simd';

/** A span is 16 bytes for each superpixel: its lowest and highest value, then these. */
const HIGHEST = 4;
/** Where the superpixel's bin 0 would lie among all the runs. */
const ORIGIN = 8;
/** The run's limits, multiples of four. */
const FIRST_BIN = 12;
const END_BIN = 14;

// @inline
function spanOf(spans: usize, superpixel: i32): usize {
  return at(spans, 4 * superpixel);
}

/** Each superpixel's lowest and highest value. Those of the whole plane follow as one more span. */
export function measureSpans(plane: usize, labels: usize, pixels: i32, superpixels: i32, spans: usize): void {
  // With the highest negated, one minimum keeps both.
  const negateSecond = f32x4(1, -1, 0, 0);
  for (let index = 0; index <= superpixels; index++) v128.store(spanOf(spans, index), f32x4.splat(Infinity));
  for (let pixel = 0; pixel < pixels; pixel++) {
    const span = spanOf(spans, load<i32>(at(labels, pixel)));
    v128.store(span, f32x4.pmin(v128.load(span), f32x4.mul(v128.load32_splat(at(plane, pixel)), negateSecond)));
  }
  const whole = spanOf(spans, superpixels);
  for (let span = spans; span <= whole; span += 16) {
    v128.store(whole, f32x4.pmin(v128.load(whole), v128.load(span)));
    store<f32>(span, -load<f32>(span, HIGHEST), HIGHEST);
  }
}

// @inline
function binsOf(values: v128, low: f32, binsPerUnit: f32, bins: i32): v128 {
  const position = f32x4.mul(f32x4.sub(values, f32x4.splat(low)), f32x4.splat(binsPerUnit));
  return i32x4.min_u(i32x4.trunc_sat_f32x4_s(position), i32x4.splat(bins - 1));
}

/** Places the runs one after another, and returns their total length. */
export function layOutRuns(spans: usize, superpixels: i32, low: f32, binsPerUnit: f32, bins: i32): i32 {
  let length = 0;
  for (let superpixel = 0; superpixel < superpixels; superpixel++) {
    const span = spanOf(spans, superpixel);
    const limits = binsOf(v128.load(span), low, binsPerUnit, bins);
    const first = i32x4.extract_lane(limits, 0) & ~3;
    const end = max(first, i32x4.extract_lane(limits, 1) | 3) + 1;
    store<i32>(span, length - first, ORIGIN);
    store<u16>(span, <u16>first, FIRST_BIN);
    store<u16>(span, <u16>end, END_BIN);
    length += end - first;
  }
  return length;
}

/** Counts the pixels into zeroed `runs`. It overwrites `plane` with their bins. */
export function fillRuns(
  plane: usize,
  labels: usize,
  pixels: i32,
  spans: usize,
  low: f32,
  binsPerUnit: f32,
  bins: i32,
  runs: usize,
): void {
  for (let pixel = 0; pixel < pixels; pixel += 4) {
    v128.store(at(plane, pixel), binsOf(v128.load(at(plane, pixel)), low, binsPerUnit, bins));
  }
  for (let pixel = 0; pixel < pixels; pixel++) {
    const origin = load<i32>(spanOf(spans, load<i32>(at(labels, pixel))), ORIGIN);
    const count = at(runs, origin + load<i32>(at(plane, pixel)));
    store<f32>(count, load<f32>(count) + 1);
  }
}

/** Adds up the runs of the superpixels listed from `member` to `end`. Returns their lowest and highest value, in lanes 0 and 1. */
// @inline
function addRuns(spans: usize, runs: usize, member: usize, end: usize, histogram: usize): v128 {
  let lowest = f32x4.splat(Infinity);
  let highest = f32x4.splat(-Infinity);
  for (; member < end; member += 4) {
    const span = spanOf(spans, load<i32>(member));
    const run = at(runs, load<i32>(span, ORIGIN));
    const endBin = <i32>load<u16>(span, END_BIN);
    lowest = f32x4.pmin(lowest, v128.load(span));
    highest = f32x4.pmax(highest, v128.load(span));
    for (let bin = <i32>load<u16>(span, FIRST_BIN); bin < endBin; bin += 4) {
      v128.store(at(histogram, bin), f32x4.add(v128.load(at(histogram, bin)), v128.load(at(run, bin))));
    }
  }
  return v128.shuffle<f32>(lowest, highest, 0, 5, 0, 5);
}

/** A row for each list of superpixels: its values at the rising `shares`. The row of an empty list is left as it is. */
export function listQuantiles(
  spans: usize,
  runs: usize,
  low: f32,
  binsPerUnit: f32,
  bins: i32,
  offsets: usize,
  members: usize,
  lists: i32,
  shares: usize,
  shareCount: i32,
  histogram: usize,
  quantiles: usize,
): void {
  for (let list = 0; list < lists; list++) {
    const first = at(members, load<i32>(at(offsets, list)));
    const end = at(members, load<i32>(at(offsets, list + 1)));
    if (first == end) continue;
    memory.fill(histogram, 0, (<usize>bins) << 2);
    const limits = addRuns(spans, runs, first, end, histogram);
    const lowest = f32x4.extract_lane(limits, 0);
    const highest = f32x4.extract_lane(limits, 1);
    let counts = f32x4.splat(0);
    for (let bin = 0; bin < bins; bin += 4) counts = f32x4.add(counts, v128.load(at(histogram, bin)));

    let bin = i32x4.extract_lane(binsOf(limits, low, binsPerUnit, bins), 0);
    let below: f32 = 0;
    for (let index = 0; index < shareCount; index++) {
      const wanted = load<f32>(at(shares, index)) * sumLanes(counts);
      while (bin < bins - 1 && below + load<f32>(at(histogram, bin)) < wanted) below += load<f32>(at(histogram, bin++));
      const position = <f32>bin + (wanted - below) / max<f32>(1, load<f32>(at(histogram, bin)));
      store<f32>(at(quantiles, list * shareCount + index), max(lowest, min(highest, low + position / binsPerUnit)));
    }
  }
}
