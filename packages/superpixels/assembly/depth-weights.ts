// Each weight replaces `count` colour distances. It reads pixels i and i + `step` of planes that lie `stride` values apart.
// Depth is in metres, and 0 in a hole.
import { at, exp, log, mulAdd, scale, square } from '../../kernels/assembly/simd';

const MILLIMETRES: f32 = 1000;
/** A pixel's distance from the smooth surface counts as noise up to this share of its depth; more is an edge. */
const LARGEST_NOISE: f32 = 0.01;

// @inline
function isMeasured(z: v128): v128 {
  return f32x4.gt(z, f32x4.splat(0));
}

export function markMeasured(depth: usize, mask: usize, count: i32): void {
  for (let index = 0; index < count; index += 4) {
    v128.store(at(mask, index), v128.and(f32x4.splat(1), isMeasured(v128.load(at(depth, index)))));
  }
}

/** Divides blurred values by the blurred mask, which takes the holes' zeros out again. Holes stay 0. */
export function divideByCoverage(values: usize, coverage: usize, depth: usize, count: i32): void {
  for (let index = 0; index < count; index += 4) {
    const mean = f32x4.div(v128.load(at(values, index)), v128.load(at(coverage, index)));
    v128.store(at(values, index), v128.and(mean, isMeasured(v128.load(at(depth, index)))));
  }
}

/** Replaces `depth` by its distance from `smooth`. */
export function measureRoughness(depth: usize, smooth: usize, count: i32): void {
  for (let index = 0; index < count; index += 4) {
    const z = v128.load(at(depth, index));
    v128.store(
      at(depth, index),
      f32x4.pmin(f32x4.abs(f32x4.sub(z, v128.load(at(smooth, index)))), scale(z, LARGEST_NOISE)),
    );
  }
}

// @inline
function change(plane: usize, step: i32): v128 {
  return f32x4.sub(v128.load(at(plane, step)), v128.load(plane));
}

// @inline
function nearer(depth: usize, step: i32): v128 {
  return f32x4.pmin(v128.load(depth), v128.load(at(depth, step)));
}

/** In millimetres; none where either pixel is a hole. */
// @inline
function depthStep(depth: usize, step: i32): v128 {
  return v128.and(scale(change(depth, step), MILLIMETRES), isMeasured(nearer(depth, step)));
}

/** A Gaussian that peaks at 1. Its far tail is cut short of the denormal numbers, which are slow. */
// @inline
function bell(squaredDeviations: v128): v128 {
  return exp(scale(f32x4.pmin(squaredDeviations, f32x4.splat(60)), -0.5));
}

export function weighEuclidean(weights: usize, count: i32, planes: usize, step: i32, depthScale: f32): void {
  for (let index = 0; index < count; index += 4) {
    const depth = scale(depthStep(at(planes, index), step), depthScale);
    v128.store(at(weights, index), f32x4.sqrt(mulAdd(depth, depth, square(v128.load(at(weights, index))))));
  }
}

export function weighReverseGaussian(
  weights: usize,
  count: i32,
  planes: usize,
  step: i32,
  sigma: f32,
  tau: f32,
  peak: f32,
): void {
  for (let index = 0; index < count; index += 4) {
    const gaussian = scale(bell(square(scale(depthStep(at(planes, index), step), 1 / sigma))), peak);
    v128.store(at(weights, index), f32x4.mul(f32x4.sub(f32x4.splat(tau), gaussian), v128.load(at(weights, index))));
  }
}

/** The planes are depth and its noise. */
export function weighAdaptiveGaussian(
  weights: usize,
  count: i32,
  planes: usize,
  step: i32,
  stride: i32,
  sigma: f32,
  tau: f32,
  noiseFactor: f32,
  stepCost: f32,
): void {
  const one = f32x4.splat(1);
  for (let index = 0; index < count; index += 4) {
    const depth = at(planes, index);
    const noises = at(depth, stride);
    const noise = scale(f32x4.add(v128.load(noises), v128.load(at(noises, step))), (noiseFactor * MILLIMETRES) / 2);
    // The floor is for holes, whose step is 0 anyway.
    const cleanVariance = square(scale(f32x4.pmax(nearer(depth, step), f32x4.splat(0.001)), sigma));
    const variance = mulAdd(noise, noise, cleanVariance);
    const stepness = f32x4.sub(one, bell(f32x4.div(square(depthStep(depth, step)), variance)));
    // (τ − G) / (τ − 1) = 1 + (1 − G) / (τ − 1), where τ − 1 has grown as the variance has.
    const gain = f32x4.div(f32x4.mul(f32x4.pmax(stepness, f32x4.splat(0)), cleanVariance), scale(variance, tau - 1));
    const color = v128.load(at(weights, index));
    v128.store(at(weights, index), mulAdd(gain, f32x4.add(color, f32x4.splat(stepCost)), color));
  }
}

// @inline
function dot(ax: v128, ay: v128, az: v128, bx: v128, by: v128, bz: v128): v128 {
  return mulAdd(ax, bx, mulAdd(ay, by, f32x4.mul(az, bz)));
}

/** The planes are the points' x, y and z, then the normals'. */
export function weighGeometric(
  weights: usize,
  count: i32,
  planes: usize,
  step: i32,
  stride: i32,
  perCurvature: f32,
  convexShare: f32,
  perOffset: f32,
  stepCost: f32,
  gain: f32,
): void {
  const one = f32x4.splat(1);
  for (let index = 0; index < count; index += 4) {
    const point = at(planes, index);
    const normal = at(point, 3 * stride);
    const moveX = change(point, step);
    const moveY = change(at(point, stride), step);
    const moveZ = change(at(point, 2 * stride), step);
    const turnX = change(normal, step);
    const turnY = change(at(normal, stride), step);
    const turnZ = change(at(normal, 2 * stride), step);

    const spread = dot(turnX, turnY, turnZ, moveX, moveY, moveZ);
    const share = v128.bitselect(f32x4.splat(convexShare), one, f32x4.gt(spread, f32x4.splat(0)));
    const curvature = f32x4.mul(f32x4.sqrt(dot(turnX, turnY, turnZ, turnX, turnY, turnZ)), share);
    // The larger of each point's distances from the other's tangent plane.
    const offFirst = dot(
      v128.load(normal),
      v128.load(at(normal, stride)),
      v128.load(at(normal, 2 * stride)),
      moveX,
      moveY,
      moveZ,
    );
    const z = nearer(at(point, 2 * stride), step);
    const offset = f32x4.div(f32x4.pmax(f32x4.abs(offFirst), f32x4.abs(f32x4.add(offFirst, spread))), z);
    const shape = v128.and(f32x4.add(scale(curvature, perCurvature), scale(offset, perOffset)), isMeasured(z));

    const color = v128.load(at(weights, index));
    const contrast = mulAdd(shape, f32x4.add(color, f32x4.splat(stepCost)), color);
    v128.store(at(weights, index), scale(log(f32x4.add(contrast, one)), gain));
  }
}
