import { at, mulAdd, scale, square } from '../../kernels/assembly/simd';
import { differenceRow, halve } from './spatial';

const BINS = 6;
const SIN_60: f32 = 0.8660254;
const COT_60: f32 = 0.57735027;
const TINY: f32 = 1e-12;

/**
 * Adds a vector's share to two opposite bins, given its parts along and across their axis. The vector is the sum of its
 * shares times the bins' directions, so at most two neighbouring bins get any, and no arc tangent is needed.
 */
// @inline
function addOpposites(along: v128, across: v128, bin: usize, opposite: usize): void {
  const zero = f32x4.splat(0);
  const loss = scale(f32x4.abs(across), COT_60);
  v128.store(bin, f32x4.add(v128.load(bin), f32x4.pmax(f32x4.sub(along, loss), zero)));
  v128.store(opposite, f32x4.sub(v128.load(opposite), f32x4.pmin(f32x4.add(along, loss), zero)));
}

/** Adds a row of gradients to six rows of sums, `stride` values apart. */
function addRow(across: usize, down: usize, width: i32, sums: usize, stride: i32): void {
  for (let x = 0; x < width; x += 4) {
    const dx = v128.load(at(across, x));
    const dy = v128.load(at(down, x));
    // Doubling the angle makes opposite gradients equal; the length stays.
    const inverse = f32x4.div(f32x4.splat(1), f32x4.sqrt(mulAdd(dx, dx, mulAdd(dy, dy, f32x4.splat(TINY)))));
    const cosine = f32x4.mul(f32x4.sub(square(dx), square(dy)), inverse);
    const sine = f32x4.mul(f32x4.mul(f32x4.add(dx, dx), dy), inverse);
    const halfCosine = scale(cosine, 0.5);
    const halfSine = scale(sine, 0.5);
    const tiltedCosine = scale(cosine, SIN_60);
    const tiltedSine = scale(sine, SIN_60);
    const bin = at(sums, x);
    addOpposites(cosine, sine, bin, at(bin, 3 * stride));
    addOpposites(
      f32x4.add(tiltedSine, halfCosine),
      f32x4.sub(halfSine, tiltedCosine),
      at(bin, stride),
      at(bin, 4 * stride),
    );
    addOpposites(
      f32x4.sub(tiltedSine, halfCosine),
      f32x4.add(halfSine, tiltedCosine),
      at(bin, 2 * stride),
      at(bin, 5 * stride),
    );
  }
}

/**
 * Gradient strength in six unsigned orientation bins, 30° apart: twice the mean over each 2×2 block.
 * `bins` gets six half-size planes, `planeStride` values apart. `scratch` holds eight rows of `width + 8`.
 */
export function orientationBins(
  source: usize,
  width: i32,
  height: i32,
  bins: usize,
  planeStride: i32,
  scratch: usize,
): void {
  const stride = (width + 7) & ~3;
  const across = at(scratch, BINS * stride);
  const down = at(across, stride);
  for (let y = 0; y < height; y += 2) {
    memory.fill(scratch, 0, (<usize>(BINS * stride)) << 2);
    for (let row = y; row < y + 2; row++) {
      differenceRow(source, width, height, min(row, height - 1), across, down);
      addRow(across, down, width, scratch, stride);
    }
    for (let bin = 0; bin < BINS; bin++) {
      halve(at(scratch, bin * stride), width, 1, at(bins, bin * planeStride + (y >> 1) * ((width + 1) >> 1)));
    }
  }
}
