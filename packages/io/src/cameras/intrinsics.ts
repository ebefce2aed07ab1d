import type { Intrinsics } from './calibration';
import type { Fields } from './fields';

const MATRIX_KEYS = ['intrinsic_matrix', 'camera_matrix', 'K', 'cam_K', 'intrinsics', 'intrinsic'];
/** The share by which distortion may move the image's corner unremarked. */
const NEGLIGIBLE_DISTORTION = 0.02;
/** Focal lengths, over the principal point's larger coordinate: from 170° across to under 1°. */
const FOCAL_RANGE = [0.08, 200];

/** The pinhole camera in this mapping, under any of the spellings in use. */
export function readIntrinsics(fields: Fields): Intrinsics | undefined {
  const pinhole = fields.get('fx') === undefined ? fromMatrix(fields) : fromNumbers(fields);
  if (!pinhole) return undefined;
  const width = fields.number('width', 'image_width', 'img_width', 'xres', 'w');
  const height = fields.number('height', 'image_height', 'img_height', 'yres', 'h');
  const sized = width !== undefined || height !== undefined;
  if (sized && ![width, height].every((side = 0) => Number.isInteger(side) && side > 0)) {
    throw fields.error(
      `"width" and "height" must both be whole numbers of pixels, not ${width ?? 'missing'} and ${height ?? 'missing'}.`,
    );
  }
  const { fx, fy, cx, cy } = pinhole;
  const reach = sized ? Math.max(width ?? 0, height ?? 0) / 2 : Math.max(cx, cy);
  const [least, most] = FOCAL_RANGE.map((ratio) => ratio * reach);
  // A small crop of a larger image may have any long focal length.
  if (![fx, fy].every((focal) => focal > 0 && focal >= least && focal <= Math.max(most, 10_000))) {
    throw fields.error(
      `the focal lengths ${fx} and ${fy} do not suit this image. They must be positive, and in pixels.`,
    );
  }
  return sized ? { width, height, ...pinhole } : pinhole;
}

function fromNumbers(fields: Fields): Intrinsics {
  const required = (key: string, ...others: string[]): number => {
    const value = fields.number(key, ...others);
    if (value === undefined) throw fields.error(`there is an "fx" but no "${key}".`);
    return value;
  };
  return {
    fx: required('fx'),
    fy: required('fy'),
    cx: required('cx', 'ppx', 'x_offset'),
    cy: required('cy', 'ppy', 'y_offset'),
  };
}

/** A 3x3 matrix, or one padded to 3x4 or 4x4. Open3D and ARKit list it by columns, which its zeros show. */
function fromMatrix(fields: Fields): Intrinsics | undefined {
  const matrix = fields.numbers(...MATRIX_KEYS);
  if (!matrix) return undefined;
  const stride = matrix.length === 9 ? 3 : 4;
  const at = (row: number, column: number): number => matrix[row * stride + column];
  const byColumns = at(2, 0) !== 0 || at(2, 1) !== 0;
  if (![9, 12, 16].includes(matrix.length) || at(2, 2) !== 1 || (byColumns && (at(0, 2) !== 0 || at(1, 2) !== 0))) {
    throw fields.error(`its ${matrix.length} numbers are not a camera matrix: fx 0 cx, 0 fy cy, 0 0 1.`);
  }
  return { fx: at(0, 0), fy: at(1, 1), cx: byColumns ? at(2, 0) : at(0, 2), cy: byColumns ? at(2, 1) : at(1, 2) };
}

/** A few words on the declared distortion, if it matters. */
export function describeDistortion(fields: Fields, { fx, fy, cx, cy }: Intrinsics): string | undefined {
  const coefficients = fields.numbers('distortion_coefficients', 'D', 'coeffs', 'dist_coeffs', 'distortion') ?? [];
  const model = fields.get('distortion_model', 'model');
  if (typeof model === 'string' && /fisheye|equidistant|kannala/i.test(model)) return 'a fisheye lens';
  const [k1 = 0, k2 = 0, , , k3 = 0, k4 = 0, k5 = 0, k6 = 0] = coefficients;
  const squared = (cx / fx) ** 2 + (cy / fy) ** 2;
  const series = (first: number, second: number, third: number): number =>
    1 + squared * (first + squared * (second + squared * third));
  const stretch = Math.abs(series(k1, k2, k3) / series(k4, k5, k6) - 1);
  if (!(stretch > NEGLIGIBLE_DISTORTION)) return undefined;
  return `a lens distortion of about ${Math.round(stretch * Math.hypot(cx, cy))} pixels in the corners`;
}
