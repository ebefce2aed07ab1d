import type { Camera, Frame, LabelledFrame, Vector3 } from '@depthcut/core/internal';
import { withArena } from '@depthcut/kernels';
import { whiteBorder } from '../border';
import { kernels } from '../kernels';
import { triple } from '../triple';
import { combine, DEGREE, dot, type Axes } from '../vector';
import { sampleTruth } from './truth';

export interface Reframing {
  readonly mirror?: boolean;
  /** Degrees about the line of sight. */
  readonly roll?: number;
  /** Degrees downwards. */
  readonly tilt?: number;
  /** The share of the width and height that is kept, of what the turned camera still sees. */
  readonly crop?: number;
  /** Where the crop lies, from 0 to 1 across and down. */
  readonly position?: readonly [x: number, y: number];
}

const SHRINK_STEP = 0.99;
const SMALLEST_WINDOW = 0.1;

/** The new camera's axes, as the old camera sees them. */
function turnedAxes({ mirror = false, roll = 0, tilt = 0 }: Reframing): Axes {
  const [cosTilt, sinTilt, cosRoll, sinRoll] = [tilt, roll].flatMap((angle) => [
    Math.cos(angle * DEGREE),
    Math.sin(angle * DEGREE),
  ]);
  const tilted: Axes = [
    [1, 0, 0],
    [0, cosTilt, -sinTilt],
    [0, sinTilt, cosTilt],
  ];
  const side = mirror ? -1 : 1;
  return [combine(tilted, [side * cosRoll, side * sinRoll, 0]), combine(tilted, [-sinRoll, cosRoll, 0]), tilted[2]];
}

/** The old camera's homogeneous pixel for a pixel of the new one. */
function sourceOf(old: Camera, axes: Axes, camera: Camera, [x, y, w]: Vector3): Vector3 {
  const [rayX, rayY, rayZ] = combine(axes, [(x - w * camera.cx) / camera.fx, (y - w * camera.cy) / camera.fy, w]);
  return [old.fx * rayX + old.cx * rayZ, old.fy * rayY + old.cy * rayZ, rayZ];
}

/** The turned camera's largest window about the old picture's middle that shows nothing but that picture. */
function fittedCamera(frame: Frame, axes: Axes): Camera {
  const { width, height, fx, fy, cx, cy, up, distortion } = frame.camera;
  const inTurnedCamera = (vector: Vector3): Vector3 => triple((axis) => dot(axes[axis], vector));
  const middle = inTurnedCamera([((width - 1) / 2 - cx) / fx, ((height - 1) / 2 - cy) / fy, 1]);
  const border = whiteBorder(frame);
  const within = (position: number, length: number): boolean =>
    position > border - 0.5 && position < length - 0.5 - border;

  for (let share = 1; ; share *= SHRINK_STEP) {
    // Even steps keep the new pixels on the old ones where nothing is turned.
    const [right, bottom] = [width, height].map((length) => length - 1 - 2 * Math.floor(((1 - share) * length) / 2));
    const camera = {
      width: right + 1,
      height: bottom + 1,
      fx,
      fy,
      cx: right / 2 - (fx * middle[0]) / middle[2],
      cy: bottom / 2 - (fy * middle[1]) / middle[2],
      ...(up && { up: inTurnedCamera(up) }),
      ...(distortion && { distortion }),
    };
    const corners = [0, right].flatMap((x) => [0, bottom].map((y) => sourceOf(frame.camera, axes, camera, [x, y, 1])));
    if (share < SMALLEST_WINDOW || corners.every(([x, y, w]) => w > 0 && within(x / w, width) && within(y / w, height)))
      return camera;
  }
}

function cropCamera(camera: Camera, { crop = 1, position = [0.5, 0.5] }: Reframing): Camera {
  const [width, height] = [camera.width, camera.height].map((length) => Math.ceil(crop * length));
  const left = Math.round(position[0] * (camera.width - width));
  const top = Math.round(position[1] * (camera.height - height));
  return { ...camera, width, height, cx: camera.cx - left, cy: camera.cy - top };
}

/**
 * What the camera would have seen turned on the spot, mirrored or cropped: colour, depth, truth and calibration all agree.
 * The result is cut down to what the original shows, without any white border.
 */
export function reframe({ frame, truth }: LabelledFrame, reframing: Reframing): LabelledFrame {
  const axes = turnedAxes(reframing);
  const camera = cropCamera(fittedCamera(frame, axes), reframing);
  const { width, height } = camera;
  const pixels = width * height;
  const unitVectors = triple((column) => triple((row) => Number(row === column)));
  const homography = unitVectors.map((unit) => [...sourceOf(frame.camera, axes, camera, unit), 0]);

  return withArena((arena) => {
    const source = [
      arena.put(frame.color),
      frame.depth ? arena.put(frame.depth) : arena.zeros(frame.width * frame.height),
    ] as const;
    const [color, depth, nearest] = [arena.allocate(pixels, 3), arena.allocate(pixels), arena.allocate(pixels)];
    const matrix = arena.put(Float32Array.from(homography.flat()));
    kernels().warpFrame(...source, frame.width, frame.height, matrix, color, depth, nearest, width, height);
    return {
      frame: {
        width,
        height,
        camera,
        color: arena.take(Uint8Array, color, 3 * pixels),
        depth: frame.depth && arena.take(Float32Array, depth, pixels),
      },
      truth: sampleTruth(truth, arena.view(Int32Array, nearest, pixels), camera),
    };
  });
}
