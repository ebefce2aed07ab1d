import { at, scale } from '../../kernels/assembly/simd';

// @inline
function bendAlong(values: usize, cell: i32, stride: i32, twice: v128): v128 {
  return f32x4.sub(f32x4.add(v128.load(at(values, cell - stride)), v128.load(at(values, cell + stride))), twice);
}

/**
 * Averages each cell with those pairs of opposite neighbours whose second difference is within `limit`, and writes its
 * magnitude. So values of opposite signs never mix, and 0 stays 0. The first and last rows are not written.
 */
export function smoothInLine(values: usize, target: usize, width: i32, height: i32, limit: f32): void {
  const most = f32x4.splat(limit);
  for (let cell = width + 1; cell < width * (height - 1) - 1; cell += 4) {
    const own = v128.load(at(values, cell));
    const twice = scale(own, 2);
    let bends = f32x4.splat(0);
    let count = f32x4.splat(1);
    for (let line = 0; line < 4; line++) {
      const bend = bendAlong(values, cell, line == 0 ? 1 : width + line - 2, twice);
      const isInLine = f32x4.le(f32x4.abs(bend), most);
      bends = f32x4.add(bends, v128.and(bend, isInLine));
      count = f32x4.add(count, v128.and(f32x4.splat(2), isInLine));
    }
    const mean = f32x4.abs(f32x4.add(own, f32x4.div(bends, count)));
    v128.store(at(target, cell), v128.and(mean, f32x4.ne(own, f32x4.splat(0))));
  }
}
