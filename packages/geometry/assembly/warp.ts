import { at, mulAdd, scale } from '../../kernels/assembly/simd';

/** Four depths within this share of each other lie on one surface, and may be interpolated. */
const SAME_SURFACE: f32 = 0.05;

// @inline
function colorAt(address: usize): v128 {
  return f32x4.convert_i32x4_s(i32x4.extend_low_i16x8_u(v128.load8x8_u(address)));
}

// @inline
function blend(from: v128, to: v128, share: f32): v128 {
  return f32x4.add(from, scale(f32x4.sub(to, from), share));
}

/**
 * Resamples colour and depth through a homography, and writes each target pixel's nearest source pixel to `nearestPixels`.
 * `homography` is three columns of four floats. It takes (x, y, 1) to the source's (x, y, 1) times old depth / new depth.
 */
export function warpFrame(
  color: usize,
  depth: usize,
  sourceWidth: i32,
  sourceHeight: i32,
  homography: usize,
  targetColor: usize,
  targetDepth: usize,
  nearestPixels: usize,
  width: i32,
  height: i32,
): void {
  const last = f32x4(<f32>(sourceWidth - 1), <f32>(sourceHeight - 1), 1, 1);
  for (let y = 0, pixel = 0; y < height; y++) {
    const rowStart = mulAdd(v128.load(homography, 16), f32x4.splat(<f32>y), v128.load(homography, 32));
    for (let x = 0; x < width; x++, pixel++) {
      const scaled = mulAdd(v128.load(homography), f32x4.splat(<f32>x), rowStart);
      const place = f32x4.pmin(
        f32x4.pmax(f32x4.div(scaled, v128.shuffle<f32>(scaled, scaled, 2, 2, 2, 2)), f32x4.splat(0)),
        last,
      );
      const whole = i32x4.trunc_sat_f32x4_s(place);
      const shares = f32x4.sub(place, f32x4.convert_i32x4_s(whole));
      const across = f32x4.extract_lane(shares, 0);
      const down = f32x4.extract_lane(shares, 1);
      const upper = i32x4.extract_lane(whole, 1) * sourceWidth + i32x4.extract_lane(whole, 0);
      const lower = upper + sourceWidth * i32(down > 0);
      const nearestPixel = upper + sourceWidth * i32(down > 0.5) + i32(across > 0.5);
      store<i32>(at(nearestPixels, pixel), nearestPixel);

      const above = color + <usize>(3 * upper);
      const below = color + <usize>(3 * lower);
      const rgb = blend(
        blend(colorAt(above), colorAt(above + 3), across),
        blend(colorAt(below), colorAt(below + 3), across),
        down,
      );
      const words = i32x4.trunc_sat_f32x4_s(f32x4.add(rgb, f32x4.splat(0.5)));
      const halves = i16x8.narrow_i32x4_u(words, words);
      v128.store32_lane(targetColor + <usize>(3 * pixel), i8x16.narrow_i16x8_u(halves, halves), 0);

      let z = load<f32>(at(depth, nearestPixel));
      const corners = v128.load64_lane(at(depth, lower), v128.load64_zero(at(depth, upper)), 1);
      if (i32x4.all_true(f32x4.lt(f32x4.abs(f32x4.sub(corners, f32x4.splat(z))), f32x4.splat(SAME_SURFACE * z)))) {
        const sides = blend(corners, v128.shuffle<f64>(corners, corners, 1, 1), down);
        z = f32x4.extract_lane(blend(sides, v128.shuffle<f32>(sides, sides, 1, 1, 1, 1), across), 0);
      }
      store<f32>(at(targetDepth, pixel), z / f32x4.extract_lane(scaled, 2));
    }
  }
}
