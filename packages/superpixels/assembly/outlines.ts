import { at, mulAdd, scale, square } from '../../kernels/assembly/simd';

/** Adds each pixel's red, green, blue and 1 to its label's four floats. */
export function sumColors(labels: usize, red: usize, green: usize, blue: usize, pixels: i32, sums: usize): void {
  const ones = f32x4.splat(1);
  for (let pixel = 0; pixel < pixels; pixel++) {
    const color = v128.load32_lane(
      at(blue, pixel),
      v128.load32_lane(at(green, pixel), v128.load32_lane(at(red, pixel), ones, 0), 1),
      2,
    );
    const sum = at(sums, 4 * load<i32>(at(labels, pixel)));
    v128.store(sum, f32x4.add(v128.load(sum), color));
  }
}

/** For each of four corners, the sum of the `weights` of the corners that have its label. */
// @inline
function sumByLabel(corners: v128, weights: v128): v128 {
  const beside = v128.and(
    v128.shuffle<f32>(weights, weights, 1, 0, 3, 2),
    i32x4.eq(corners, v128.shuffle<i32>(corners, corners, 1, 0, 3, 2)),
  );
  const below = v128.and(
    v128.shuffle<f32>(weights, weights, 2, 3, 0, 1),
    i32x4.eq(corners, v128.shuffle<i32>(corners, corners, 2, 3, 0, 1)),
  );
  const opposite = v128.and(
    v128.shuffle<f32>(weights, weights, 3, 2, 1, 0),
    i32x4.eq(corners, v128.shuffle<i32>(corners, corners, 3, 2, 1, 0)),
  );
  return f32x4.add(f32x4.add(weights, beside), f32x4.add(below, opposite));
}

// @inline
function firstLeastLane(costs: v128): i32 {
  const pairs = f32x4.pmin(costs, v128.shuffle<f32>(costs, costs, 2, 3, 0, 1));
  return ctz(i32x4.bitmask(f32x4.eq(costs, f32x4.pmin(pairs, v128.shuffle<f32>(pairs, pairs, 1, 0, 3, 2))))) & 3;
}

/**
 * Brings labels to the frame's size. A frame pixel lies in a cell between four label pixels. Where they differ, it takes
 * the label with the least (squared distance to its mean colour + `colorNoise`) / (its bilinear weight).
 * Cell i, between label pixels i − 1 and i, covers the frame pixels from `starts[i]` up to `starts[i + 1]`, and `shares`
 * is each frame pixel's way through its cell. `sums` is from `sumColors`; `corner` is scratch for four values.
 */
export function traceOutlines(
  labels: usize,
  width: i32,
  height: i32,
  sums: usize,
  color: usize,
  target: usize,
  frameWidth: i32,
  columnStarts: usize,
  columnShares: usize,
  rowStarts: usize,
  rowShares: usize,
  colorNoise: f32,
  corner: usize,
): void {
  const noise = f32x4.splat(colorNoise);
  for (let cellY = 0; cellY <= height; cellY++) {
    const upper = at(labels, max(cellY - 1, 0) * width);
    const lower = at(labels, min(cellY, height - 1) * width);
    const top = load<i32>(at(rowStarts, cellY));
    const bottom = load<i32>(at(rowStarts, cellY + 1));
    for (let cellX = 0; cellX <= width; cellX++) {
      const left = load<i32>(at(columnStarts, cellX));
      const right = load<i32>(at(columnStarts, cellX + 1));
      const topLeft = load<i32>(at(upper, max(cellX - 1, 0)));
      const topRight = load<i32>(at(upper, min(cellX, width - 1)));
      const bottomLeft = load<i32>(at(lower, max(cellX - 1, 0)));
      const bottomRight = load<i32>(at(lower, min(cellX, width - 1)));
      if (((topLeft ^ topRight) | (topLeft ^ bottomLeft) | (topLeft ^ bottomRight)) == 0) {
        for (let y = top; y < bottom; y++) {
          for (let x = left; x < right; x++) store<i32>(at(target, y * frameWidth + x), topLeft);
        }
        continue;
      }

      const corners = i32x4(topLeft, topRight, bottomLeft, bottomRight);
      v128.store(corner, corners);
      const first = v128.load(at(sums, 4 * topLeft));
      const second = v128.load(at(sums, 4 * topRight));
      const third = v128.load(at(sums, 4 * bottomLeft));
      const fourth = v128.load(at(sums, 4 * bottomRight));
      const upperRedGreen = v128.shuffle<f32>(first, second, 0, 4, 1, 5);
      const lowerRedGreen = v128.shuffle<f32>(third, fourth, 0, 4, 1, 5);
      const upperBlueSize = v128.shuffle<f32>(first, second, 2, 6, 3, 7);
      const lowerBlueSize = v128.shuffle<f32>(third, fourth, 2, 6, 3, 7);
      const perSize = f32x4.div(f32x4.splat(1), v128.shuffle<f64>(upperBlueSize, lowerBlueSize, 1, 3));
      const reds = f32x4.mul(v128.shuffle<f64>(upperRedGreen, lowerRedGreen, 0, 2), perSize);
      const greens = f32x4.mul(v128.shuffle<f64>(upperRedGreen, lowerRedGreen, 1, 3), perSize);
      const blues = f32x4.mul(v128.shuffle<f64>(upperBlueSize, lowerBlueSize, 0, 2), perSize);

      for (let y = top; y < bottom; y++) {
        const rowWeights = mulAdd(v128.load32_splat(at(rowShares, y)), f32x4(-1, -1, 1, 1), f32x4(1, 1, 0, 0));
        const atLeft = sumByLabel(corners, v128.and(rowWeights, i32x4(-1, 0, -1, 0)));
        const atRight = sumByLabel(corners, v128.and(rowWeights, i32x4(0, -1, 0, -1)));
        for (let x = left; x < right; x++) {
          const pixel = y * frameWidth + x;
          const rgb = f32x4.convert_i32x4_s(i32x4.extend_low_i16x8_u(v128.load8x8_u(color + <usize>(3 * pixel))));
          let distances = f32x4.add(square(f32x4.sub(reds, v128.shuffle<f32>(rgb, rgb, 0, 0, 0, 0))), noise);
          distances = f32x4.add(square(f32x4.sub(greens, v128.shuffle<f32>(rgb, rgb, 1, 1, 1, 1))), distances);
          distances = f32x4.add(square(f32x4.sub(blues, v128.shuffle<f32>(rgb, rgb, 2, 2, 2, 2))), distances);
          const support = f32x4.add(atLeft, scale(f32x4.sub(atRight, atLeft), load<f32>(at(columnShares, x))));
          store<i32>(at(target, pixel), load<i32>(at(corner, firstLeastLane(f32x4.div(distances, support)))));
        }
      }
    }
  }
}
