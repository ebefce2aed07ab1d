import type { Size } from '@depthcut/core/internal';
import type { Intrinsics, Optics } from './calibration';
import type { Fields } from './fields';
import { readLens } from './lens';

const MATRIX_KEYS = ['intrinsic_matrix', 'camera_matrix', 'K', 'cam_K', 'intrinsics', 'intrinsic', 'mtx'];
/** Each number under its names in use: RealSense's, NVIDIA's, Nerfstudio's and ORB-SLAM's. */
const NUMBER_KEYS = {
  fx: ['fx', 'fl_x', 'Camera.fx', 'Camera1.fx'],
  fy: ['fy', 'fl_y', 'Camera.fy', 'Camera1.fy'],
  cx: ['cx', 'ppx', 'x_offset', 'Camera.cx', 'Camera1.cx'],
  cy: ['cy', 'ppy', 'y_offset', 'Camera.cy', 'Camera1.cy'],
};
const WIDTH_KEYS = ['width', 'image_width', 'img_width', 'xres', 'w', 'Resolution x', 'Camera.width'];
const HEIGHT_KEYS = ['height', 'image_height', 'img_height', 'yres', 'h', 'Resolution y', 'Camera.height'];
/** Focal lengths, over the principal point's larger coordinate: from 170° across to under 1°. */
const FOCAL_RANGE = [0.08, 200];

/** The camera in this mapping, under any of the spellings in use. `beside` may hold its distortion. */
export function readOptics(fields: Fields, beside?: Fields): (Optics & Intrinsics) | undefined {
  const matrix = fields.get(...NUMBER_KEYS.fx) === undefined ? fields.numbers(...MATRIX_KEYS) : undefined;
  const isKalibr = fields.get('camera_model') !== undefined && fields.get('resolution') !== undefined;
  const pinhole = matrix ? (isKalibr ? fromKalibr(matrix) : fromMatrix(matrix, fields)) : fromNumbers(fields);
  if (!pinhole) return undefined;
  const size = readSize(fields);
  const reach = size ? Math.max(size.width, size.height) / 2 : Math.max(pinhole.cx, pinhole.cy);
  const [least, most] = FOCAL_RANGE.map((ratio) => ratio * reach);
  // A small crop of a larger image may have any long focal length.
  const suits = ({ fx, fy }: Intrinsics): boolean =>
    [fx, fy].every((focal) => focal > 0 && focal >= least && focal <= Math.max(most, 10_000));
  // Without a size, shares of the image would pass for pixels.
  if (!suits(pinhole) || (!size && reach < 1)) {
    throw fields.error(
      `the focal lengths ${pinhole.fx} and ${pinhole.fy} do not suit this image. They must be positive, and in pixels.`,
    );
  }
  const rectified = fields.numbers('projection_matrix', 'P');
  const projection =
    rectified?.length === 12 ? { fx: rectified[0], fy: rectified[5], cx: rectified[2], cy: rectified[6] } : undefined;
  const window = readWindow(fields);
  const inWindow = ({ cx, cy, ...rest }: Intrinsics): Intrinsics => ({
    ...rest,
    cx: cx - window.left,
    cy: cy - window.top,
  });
  return {
    ...(window.size ?? size),
    ...inWindow(pinhole),
    ...readLens(fields, pinhole, beside),
    ...(projection && suits(projection) && { projection: inWindow(projection) }),
  };
}

function readSize(fields: Fields): Size | undefined {
  const resolution = Array.isArray(fields.get('resolution')) ? fields.numbers('resolution') : undefined;
  const width = fields.number(...WIDTH_KEYS) ?? resolution?.at(0);
  const height = fields.number(...HEIGHT_KEYS) ?? resolution?.at(1);
  if (width === undefined && height === undefined) return undefined;
  if (width && height && [width, height].every((side) => Number.isInteger(side) && side > 0)) return { width, height };
  throw fields.error(
    `"width" and "height" must both be whole numbers of pixels, not ${width ?? 'missing'} and ${height ?? 'missing'}.`,
  );
}

/** ROS's region of interest: the part of the calibrated image that the camera sends. */
function readWindow(fields: Fields): { left: number; top: number; size?: Size } {
  const roi = fields.child('roi');
  if (!roi?.number('width')) return { left: 0, top: 0 };
  return { left: roi.number('x_offset') ?? 0, top: roi.number('y_offset') ?? 0, size: readSize(roi) };
}

function fromNumbers(fields: Fields): Intrinsics | undefined {
  const [fx, fy, cx, cy] = Object.values(NUMBER_KEYS).map((keys) => fields.get(...keys));
  if (fx === undefined && !fields.has('fx') && (fy === undefined || (cx ?? cy) === undefined)) return undefined;
  const required = (key: keyof typeof NUMBER_KEYS): number => {
    const value = fields.number(...NUMBER_KEYS[key]);
    if (value !== undefined) return value;
    throw fields.error(
      fields.has(key) ? `"${key}" is empty or null. It must be a number of pixels.` : `the camera has no "${key}".`,
    );
  };
  return { fx: required('fx'), fy: required('fy'), cx: required('cx'), cy: required('cy') };
}

/** The last four; a model's own numbers come first. */
function fromKalibr(numbers: number[]): Intrinsics {
  const [fx, fy, cx, cy] = numbers.slice(-4);
  return { fx, fy, cx, cy };
}

/** A 3x3 matrix, or one padded to 3x4 or 4x4. Open3D and ARKit list it by columns, which its zeros show. */
function fromMatrix(matrix: number[], fields: Fields): Intrinsics {
  const stride = matrix.length === 9 ? 3 : 4;
  const at = (row: number, column: number): number => matrix[row * stride + column];
  const byColumns = at(2, 0) !== 0 || at(2, 1) !== 0;
  if (![9, 12, 16].includes(matrix.length) || at(2, 2) !== 1 || (byColumns && (at(0, 2) !== 0 || at(1, 2) !== 0))) {
    throw fields.error(`its ${matrix.length} numbers are not a camera matrix: fx 0 cx, 0 fy cy, 0 0 1.`);
  }
  return { fx: at(0, 0), fy: at(1, 1), cx: byColumns ? at(2, 0) : at(0, 2), cy: byColumns ? at(2, 1) : at(1, 2) };
}
