// Devices' own calibration files, which follow no common layout.
import type { Size } from '@depthcut/core/internal';
import { fileError, type InputFile } from '../input-file';
import type { Intrinsics, Optics } from './calibration';
import type { Fields } from './fields';
import { readOptics } from './intrinsics';
import { significantDistortion } from './lens';

const WRITE = 'into a camera.json, as "width", "height", "fx", "fy", "cx" and "cy"';

/** Files that do not hold the colour image's camera, by a telling piece of their text. */
const UNUSABLE: readonly (readonly [RegExp, string])[] = [
  [
    /^\[LEFT_CAM_\w+\]/m,
    "is a ZED's calibration before rectification, and its images are rectified. " +
      `Write the left camera's values from the SDK (calibration_parameters.left_cam) ${WRITE}, or give ROS's camera_info.`,
  ],
  [
    /"rectified\.\d+\.fx"/,
    "is the RealSense Viewer's calibration of the two infrared cameras, and lacks the colour camera. " +
      'Give the output of "rs-enumerate-devices -c", or a preset such as --camera realsense-d435.',
  ],
  [
    /"(param-depthunits|controls-laserstate)"/,
    "holds the RealSense Viewer's settings, and no calibration. " +
      'Give the output of "rs-enumerate-devices -c", or a preset such as --camera realsense-d435.',
  ],
  [
    /^Type,(Depth|Infrared)/m,
    "is the RealSense Viewer's metadata of a depth or infrared frame. Give that of the colour frame, with depth aligned to it.",
  ],
  [
    /unity\.solo\.RGBCamera/,
    `is a frame's data from Unity Perception, whose projection is not in pixels. Write the camera ${WRITE}: ` +
      'fx and fy are half the height over the tangent of half the vertical field of view.',
  ],
];

export function refuseUnusable(text: string, file: InputFile): void {
  const found = UNUSABLE.find(([pattern]) => pattern.test(text));
  if (found) throw fileError(file, found[1]);
}

/** The colour modes that `rs-enumerate-devices -c` prints, each as the keys and values under its heading. */
export function realSenseListing(text: string): object | undefined {
  const blocks = text.split(/Intrinsic of |Extrinsic from /).filter((block) => block.startsWith('"Color"'));
  const modes = blocks.map((block) => {
    const lines = block.split('\n').map((line) => line.split(':').map((part) => part.trim()));
    return Object.fromEntries(lines.filter(([key]) => /^(Width|Height|PP[XY]|F[xy]|Coeffs)$/.test(key))) as object;
  });
  return modes.length > 0 ? { realSenseModes: modes } : undefined;
}

/** By the key at the top of the file. */
export const DEVICES: Readonly<Record<string, (content: Fields) => Optics | undefined>> = {
  CalibrationInformation: azureKinect,
  cameraData: luxonis,
  realSenseModes(list) {
    const modes = list.children.flatMap((mode) => readOptics(mode) ?? []) as (Intrinsics & Size)[];
    return modes.at(0) && { ...modes[0], modes: modes.slice(1) };
  },
};

/** Lengths are shares of the sensor, from its corner. The 16:9 modes are the middle of the 4:3 ones. */
function azureKinect(content: Fields): Optics | undefined {
  const color = content.child('Cameras')?.children.find((camera) => /PhotoVideo/.test(camera.text('Purpose') ?? ''));
  const numbers = color?.child('Intrinsics')?.numbers('ModelParameters');
  const [width, height] = [color?.number('SensorWidth'), color?.number('SensorHeight')];
  if (!numbers || !width || !height || !(numbers[2] > 0 && numbers[3] > 0)) return undefined;
  const [cx, cy, fx, fy, k1, k2, k3, k4, k5, k6, , , p2, p1] = numbers;
  const mode = (rows: number): Intrinsics & Size => {
    const centre = { cx: cx * width - 0.5, cy: cy * height + (rows - height) / 2 - 0.5 };
    const pinhole = { width, height: rows, fx: fx * width, fy: fy * height, ...centre };
    return { ...pinhole, distortion: significantDistortion([k1, k2, p1, p2, k3, k4, k5, k6], pinhole) };
  };
  return { ...mode((width * 9) / 16), modes: [mode((width * 3) / 4)] };
}

/** A list of [socket, camera]. Socket 0 holds the colour camera. */
function luxonis(list: Fields): Optics | undefined {
  const color = list.children.find((pair) => pair.get('0') === 0)?.child('1');
  const optics = color && readOptics(color);
  const isPerspective = !color?.number('cameraType');
  return optics && (isPerspective ? optics : { ...optics, strangeLens: 'a fisheye lens' });
}
