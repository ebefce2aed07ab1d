// Generalised boundaries (Leordeanu, Sukthankar and Sminchisescu, 2012).
import { at, mulAdd, scale, square } from '../../kernels/assembly/simd';

/**
 * Adds J·Jᵀ to the planes `xx`, `xy` and `yy`, where J is a layer's response to the kernel and to its transpose.
 * `padded` has a margin of `radius` all round, and `width` is a multiple of four. The kernel is odd across and even
 * down: `taps[j · (radius + 1) + i]` is its value i right of and j below the centre, halved where j is 0.
 */
export function addStructure(
  padded: usize,
  width: i32,
  height: i32,
  taps: usize,
  radius: i32,
  xx: usize,
  xy: usize,
  yy: usize,
): void {
  const stride = width + 2 * radius;
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x += 4) {
      const centre = at(padded, (y + radius) * stride + x + radius);
      let across = f32x4.splat(0);
      let down = across;
      for (let j = 0; j <= radius; j++) {
        const above = at(centre, -j * stride);
        const below = at(centre, j * stride);
        for (let i = 0; i <= radius; i++) {
          const falling = f32x4.sub(v128.load(at(below, i)), v128.load(at(above, -i)));
          const rising = f32x4.sub(v128.load(at(above, i)), v128.load(at(below, -i)));
          across = mulAdd(f32x4.add(falling, rising), v128.load32_splat(at(taps, j * (radius + 1) + i)), across);
          down = mulAdd(f32x4.sub(falling, rising), v128.load32_splat(at(taps, i * (radius + 1) + j)), down);
        }
      }
      const pixel = y * width + x;
      v128.store(at(xx, pixel), mulAdd(across, across, v128.load(at(xx, pixel))));
      v128.store(at(xy, pixel), mulAdd(across, down, v128.load(at(xy, pixel))));
      v128.store(at(yy, pixel), mulAdd(down, down, v128.load(at(yy, pixel))));
    }
  }
}

/** In place: `xx` becomes the root of the larger eigenvalue, and (`xy`, `yy`) its unit eigenvector, or zeros. */
export function solveStructure(xx: usize, xy: usize, yy: usize, pixels: i32): void {
  for (let pixel = 0; pixel < pixels; pixel += 4) {
    const a = v128.load(at(xx, pixel));
    const b = v128.load(at(xy, pixel));
    const c = v128.load(at(yy, pixel));
    const halfGap = scale(f32x4.sub(a, c), 0.5);
    const spread = f32x4.sqrt(f32x4.add(square(halfGap), square(b)));
    // Of the two ways to write the eigenvector, the one that does not cancel.
    const longer = f32x4.add(f32x4.abs(halfGap), spread);
    const mostlyAcross = f32x4.ge(a, c);
    const length = f32x4.pmax(f32x4.sqrt(f32x4.add(square(longer), square(b))), f32x4.splat(f32.MIN_NORMAL_VALUE));
    v128.store(at(xx, pixel), f32x4.sqrt(f32x4.add(scale(f32x4.add(a, c), 0.5), spread)));
    v128.store(at(xy, pixel), f32x4.div(v128.bitselect(longer, b, mostlyAcross), length));
    v128.store(at(yy, pixel), f32x4.div(v128.bitselect(b, longer, mostlyAcross), length));
  }
}
