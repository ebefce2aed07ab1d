import type { Camera, Size, Vector3 } from '@depthcut/core/internal';
import type { RigidTransform } from '@depthcut/geometry/internal';
import type { DepthEncoding } from '../depth/encoding';
import { encodeText } from '../input-file';

/** In pixels. Some files leave out the size of the image that was calibrated. */
export interface Intrinsics extends Partial<Size>, Pick<Camera, 'fx' | 'fy' | 'cx' | 'cy' | 'distortion'> {}

/** What is known of the colour camera. */
export interface Optics extends Partial<Intrinsics> {
  /** The device's other image modes. */
  readonly modes?: readonly (Intrinsics & Size)[];
  /** Its modes of yet other shapes are cut from the middle of this one, so it fits them too. */
  readonly cropsToFit?: boolean;
  /** ROS's `P`: the camera of the images once they are rectified. */
  readonly projection?: Intrinsics;
  /** Whether the images are. By default their names tell. */
  readonly rectified?: boolean;
  /** In a few words, a lens whose images are of use only once rectified. */
  readonly strangeLens?: string;
  /** A depth camera that the file lists with no word on whether the depth is still its own, or aligned. */
  readonly listedDepthCamera?: Intrinsics;
}

/** What is known of the stored depth's steps. */
export interface Steps {
  /** Metres in one stored step. */
  readonly depthUnit?: number;
  /** Another unit that has as good a claim. The distances must rule one out. */
  readonly rivalUnit?: number;
  /** Metres within which the device's median distance lies. */
  readonly reach?: readonly [near: number, far: number];
  /** The unit is taken as if it had been given as an option. */
  readonly depthConfirmed?: boolean;
}

/** What a camera file or preset says. A file may leave out any part. */
export interface Calibration extends Optics, Steps {
  /** The file or preset, for messages. */
  readonly name?: string;
  readonly depthEncoding?: DepthEncoding;
  readonly up?: Vector3;
  /** These two are for depth that is not registered to the colour image. */
  readonly depthCamera?: Intrinsics;
  readonly depthToColor?: RigidTransform;
  /** It takes nothing from a dataset's `camera.json`. */
  readonly standalone?: boolean;
  /** In a file with a camera for each frame: by the frame's name, or its number. */
  readonly frames?: Readonly<Record<string, Calibration>>;
}

export function hasIntrinsics(calibration?: Calibration): calibration is Calibration & Intrinsics {
  return calibration?.fx !== undefined;
}

const STORED_KEYS = [
  ...['width', 'height', 'fx', 'fy', 'cx', 'cy', 'distortion', 'rectified'],
  ...['depthUnit', 'depthConfirmed', 'depthEncoding', 'up', 'depthCamera', 'depthToColor', 'standalone'],
] as (keyof Calibration)[];

/** A `camera.json`. */
export function encodeCamera(calibration: Calibration): Uint8Array {
  const content = Object.fromEntries(STORED_KEYS.map((key) => [key, calibration[key]]));
  return encodeText(`${JSON.stringify(content, undefined, 2)}\n`);
}
