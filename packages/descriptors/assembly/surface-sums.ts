import { at, mulAdd, square } from '../../kernels/assembly/simd';

/** Values in a row of sums. `SURFACE_SUMS` in `src/regional/surface-sums.ts` names them. */
const ROW = 32;
/** A surface seen at a flatter angle than this cosine counts as seen at it, since its normal is mostly noise. */
const GRAZING: f32 = 0.25;
/** Normals within 30° of an axis face along it; within 15° of the horizon they are upright. */
const FACING: f32 = 0.866;
const UPRIGHT: f32 = 0.259;

/** Adds four quantities of four pixels to the rows, at `column`, of those pixels' superpixels. */
// @inline
function addFour(rows: v128, column: i32, first: v128, second: v128, third: v128, fourth: v128): void {
  const lowFront = v128.shuffle<f32>(first, second, 0, 4, 1, 5);
  const lowBack = v128.shuffle<f32>(third, fourth, 0, 4, 1, 5);
  const highFront = v128.shuffle<f32>(first, second, 2, 6, 3, 7);
  const highBack = v128.shuffle<f32>(third, fourth, 2, 6, 3, 7);
  addTo(at(<usize>i32x4.extract_lane(rows, 0), column), v128.shuffle<f64>(lowFront, lowBack, 0, 2));
  addTo(at(<usize>i32x4.extract_lane(rows, 1), column), v128.shuffle<f64>(lowFront, lowBack, 1, 3));
  addTo(at(<usize>i32x4.extract_lane(rows, 2), column), v128.shuffle<f64>(highFront, highBack, 0, 2));
  addTo(at(<usize>i32x4.extract_lane(rows, 3), column), v128.shuffle<f64>(highFront, highBack, 1, 3));
}

// @inline
function addTo(target: usize, values: v128): void {
  v128.store(target, f32x4.add(v128.load(target), values));
}

// @inline
function along(axis: usize, x: v128, y: v128, z: v128): v128 {
  return mulAdd(
    x,
    v128.load32_splat(axis),
    mulAdd(y, v128.load32_splat(axis, 4), f32x4.mul(z, v128.load32_splat(axis, 8))),
  );
}

// @inline
function count(condition: v128): v128 {
  return v128.and(condition, f32x4.splat(1));
}

/**
 * Sums what is known of each pixel's point and normal into a zeroed row per superpixel, with one spare row after them.
 * `planes` holds the addresses of the points' and the normals' x, y and z; `axes` holds the room's three axes.
 */
export function sumSurfaces(
  planes: usize,
  measured: usize,
  labels: usize,
  width: i32,
  height: i32,
  superpixels: i32,
  axes: usize,
  sums: usize,
): void {
  const one = f32x4.splat(1);
  for (let row = 0; row < height; row++) {
    const imageY = f32x4.splat((<f32>row + 0.5) / <f32>height - 0.5);
    for (let column = 0; column < width; column += 4) {
      const pixel = row * width + column;
      const columns = i32x4.add(i32x4.splat(column), i32x4(0, 1, 2, 3));
      const inRow = i32x4.lt_s(columns, i32x4.splat(width));
      const owners = v128.bitselect(v128.load(at(labels, pixel)), i32x4.splat(superpixels), inRow);
      const rows = i32x4.add(i32x4.mul(owners, i32x4.splat(4 * ROW)), i32x4.splat(<i32>sums));
      const imageX = mulAdd(
        f32x4.convert_i32x4_s(columns),
        f32x4.splat(1 / <f32>width),
        f32x4.splat(0.5 / <f32>width - 0.5),
      );

      const x = v128.load(at(load<usize>(planes), pixel));
      const y = v128.load(at(load<usize>(planes, 4), pixel));
      const z = v128.load(at(load<usize>(planes, 8), pixel));
      const normalX = v128.load(at(load<usize>(planes, 12), pixel));
      const normalY = v128.load(at(load<usize>(planes, 16), pixel));
      const normalZ = v128.load(at(load<usize>(planes, 20), pixel));
      // A pixel covers z³ / |n·p| square metres, times 1 / (fx·fy).
      const facing = f32x4.abs(mulAdd(x, normalX, mulAdd(y, normalY, f32x4.mul(z, normalZ))));
      const area = f32x4.div(f32x4.mul(square(z), z), f32x4.pmax(f32x4.mul(z, f32x4.splat(GRAZING)), facing));
      const wasMeasured = i32x4.extend_low_i16x8_u(i16x8.extend_low_i8x16_u(v128.load32_zero(measured + <usize>pixel)));
      addFour(rows, 0, one, area, f32x4.convert_i32x4_s(wasMeasured), z);

      const length = along(axes, x, y, z);
      const up = along(at(axes, 3), x, y, z);
      const across = along(at(axes, 6), x, y, z);
      addFour(rows, 4, length, up, across, f32x4.mul(length, up));
      addFour(rows, 8, square(length), square(up), square(across), f32x4.mul(length, across));

      const normalUp = along(at(axes, 3), normalX, normalY, normalZ);
      const normalAlong = along(axes, normalX, normalY, normalZ);
      addFour(rows, 12, normalAlong, normalUp, along(at(axes, 6), normalX, normalY, normalZ), f32x4.mul(up, across));
      addFour(
        rows,
        16,
        count(f32x4.gt(normalUp, f32x4.splat(FACING))),
        count(f32x4.lt(normalUp, f32x4.splat(-FACING))),
        count(f32x4.lt(f32x4.abs(normalUp), f32x4.splat(UPRIGHT))),
        f32x4.mul(imageX, imageY),
      );
      addFour(rows, 20, imageX, imageY, square(imageX), square(imageY));
    }
  }
}
