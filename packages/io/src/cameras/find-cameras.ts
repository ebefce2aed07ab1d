import { fileError, type InputFile } from '../input-file';
import type { Intrinsics, Optics } from './calibration';
import type { Fields } from './fields';
import { readOptics } from './intrinsics';

export interface FoundCamera {
  readonly fields: Fields;
  readonly optics: Optics & Intrinsics;
}

const MAX_NESTING = 4;
/** A key that holds nothing but a matrix, as `color_intrinsics` and `K_depth` do. */
const MATRIX_NAME = /intrinsics?(_?matrix)?$|camera_?matrix$|^K_\w|_K$/i;

/** Every camera in a file, however it is nested. */
export function findCameras(fields: Fields, parent?: Fields): FoundCamera[] {
  // Orbbec keeps `ColorDistortion` beside `ColorIntrinsic`, and Zivid `Distortion` beside `CameraMatrix`.
  const beside = parent?.child((fields.path.at(-1) ?? '').replace(/intrinsics?|camera_?matrix/i, 'distortion'));
  const optics = readOptics(fields, beside);
  if (optics) return [{ fields, optics }];
  if (fields.path.length >= MAX_NESTING) return [];
  return fields.keys.flatMap((key) => {
    const child = (MATRIX_NAME.test(key) ? fields.asMatrix(key) : undefined) ?? fields.child(key);
    return child ? findCameras(child, fields) : [];
  });
}

/** By the keys that lead to it, or by its topic, as in Kalibr's files. */
function isNamed({ fields }: FoundCamera, pattern: RegExp): boolean {
  return [...fields.path, fields.text('rostopic') ?? ''].some((name) => pattern.test(name));
}

export function colorCameraOf(file: InputFile, cameras: FoundCamera[]): FoundCamera | undefined {
  const named = cameras.filter((camera) => isNamed(camera, /colou?r|rgb(?!d)/i));
  const candidates = named.length > 0 ? named : cameras;
  if (candidates.length <= 1) return candidates.at(0);
  const paths = candidates.slice(0, 5).map(({ fields }) => fields.path.join('.'));
  throw fileError(
    file,
    `holds ${candidates.length} cameras (${paths.join(', ')}). Keep only the one that took the colour image.`,
  );
}

export function depthCameraOf(cameras: FoundCamera[], color?: FoundCamera): FoundCamera | undefined {
  return cameras.find((camera) => camera !== color && isNamed(camera, /depth/i));
}
