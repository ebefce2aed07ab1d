import { at, mulAdd, scale } from '../../kernels/assembly/simd';

export function backProject(
  depth: usize,
  pointX: usize,
  pointY: usize,
  width: i32,
  height: i32,
  fx: f32,
  fy: f32,
  cx: f32,
  cy: f32,
): void {
  for (let y = 0; y < height; y++) {
    const rayY = (<f32>y - cy) / fy;
    for (let x = 0; x < width; x += 4) {
      const z = v128.load(at(depth, y * width + x));
      const rayX = scale(f32x4.add(f32x4.splat(<f32>x - cx), f32x4(0, 1, 2, 3)), 1 / fx);
      v128.store(at(pointX, y * width + x), f32x4.mul(z, rayX));
      v128.store(at(pointY, y * width + x), scale(z, rayY));
    }
  }
}

/** target = point · axis − origin. */
export function projectOnAxis(
  pointX: usize,
  pointY: usize,
  pointZ: usize,
  target: usize,
  count: i32,
  axisX: f32,
  axisY: f32,
  axisZ: f32,
  origin: f32,
): void {
  for (let index = 0; index < count; index += 4) {
    let sum = mulAdd(v128.load(at(pointX, index)), f32x4.splat(axisX), f32x4.splat(-origin));
    sum = mulAdd(v128.load(at(pointY, index)), f32x4.splat(axisY), sum);
    v128.store(at(target, index), mulAdd(v128.load(at(pointZ, index)), f32x4.splat(axisZ), sum));
  }
}
