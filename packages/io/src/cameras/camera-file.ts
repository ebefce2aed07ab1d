import type { Vector3 } from '@depthcut/core';
import { DEPTH_ENCODINGS } from '../depth/unit';
import { damagedError, decodeText, fileError, parseJson, type InputFile } from '../input-file';
import type { Calibration, Intrinsics } from './calibration';
import { readDepthToColor } from './extrinsics';
import { Fields } from './fields';
import { describeDistortion, readIntrinsics } from './intrinsics';

interface FoundCamera {
  readonly fields: Fields;
  readonly intrinsics: Intrinsics;
}

const MAX_NESTING = 4;
const MAX_CAMERA_BYTES = 1 << 20;

/** Reads our `camera.json`, and the JSON, YAML and plain matrices of Open3D, ROS, OpenCV, RealSense and others. */
export async function parseCamera(file: InputFile): Promise<Calibration> {
  if (file.bytes.length > MAX_CAMERA_BYTES) throw fileError(file, 'is too large to be a camera file.');
  const content = await parseContent(file);
  const fields = new Fields(file, typeof content === 'object' && content ? content : {});
  const settings = { ...readUnit(fields), ...readUp(fields), ...readRegistration(fields) };
  const cameras = findCameras(fields);
  const warnings = fields.keys
    .filter((key) => settings.depthUnit === undefined && /depth.?(scale|factor|units)/i.test(key))
    .map(
      (key) =>
        `"${key}" is ignored, since tools disagree on its meaning. Write "depthUnit": the metres in one stored step.`,
    );

  const camera = chooseColorCamera(file, cameras);
  const saysNothingElse = Object.values(settings).every((value) => value === undefined);
  if (!camera && (saysNothingElse || fields.get('cx', 'fy', 'depthCamera') !== undefined)) {
    throw fileError(
      file,
      'holds no camera. It needs "fx", "fy", "cx" and "cy" with "width" and "height", or a 3x3 matrix.',
    );
  }
  const distortion = camera && describeDistortion(camera.fields, camera.intrinsics);
  if (distortion)
    warnings.push(`declares ${distortion}, which is not corrected. Rectify the images for exact 3D points.`);
  if (!settings.depthCamera && cameras.some((other) => other !== camera && isNamed(other, /depth/i))) {
    warnings.push(
      'its colour camera is used, and the depth is taken as aligned to it. If it is not, give "depthCamera" and "depthToColor".',
    );
  }
  return {
    name: file.name,
    ...camera?.intrinsics,
    ...settings,
    warnings: warnings.map((warning) => `${file.name}: ${warning}`),
  };
}

async function parseContent(file: InputFile): Promise<unknown> {
  const text = decodeText(file).trim();
  if (text.startsWith('{')) return parseJson(file);
  const uncommented = text.replace(/#.*/g, '');
  if (/^[-+\d\s.,;e[\]"]+$/i.test(uncommented)) return { K: uncommented.match(/[-+\d.e]+/gi) ?? [] };
  const { parseAllDocuments } = await import('yaml');
  try {
    // OpenCV's first line is not valid YAML, and `rostopic echo` prints one document after another.
    const document = parseAllDocuments(text.replace(/^%YAML:.*/, ''), { logLevel: 'silent' }).at(0);
    if (document?.errors.length) throw document.errors[0];
    return document?.toJS();
  } catch (error) {
    throw damagedError(file, 'a camera in JSON, YAML or a 3x3 matrix', error);
  }
}

function findCameras(fields: Fields): FoundCamera[] {
  const intrinsics = readIntrinsics(fields);
  if (intrinsics) return [{ fields, intrinsics }];
  const children = fields.path.length < MAX_NESTING ? fields.keys.flatMap((key) => fields.child(key) ?? []) : [];
  return children.flatMap(findCameras);
}

function isNamed({ fields }: FoundCamera, pattern: RegExp): boolean {
  return fields.path.some((key) => pattern.test(key));
}

function chooseColorCamera(file: InputFile, cameras: FoundCamera[]): FoundCamera | undefined {
  const named = cameras.filter((camera) => isNamed(camera, /colou?r|rgb(?!d)/i));
  const candidates = named.length > 0 ? named : cameras;
  if (candidates.length <= 1) return candidates.at(0);
  const paths = candidates.slice(0, 5).map(({ fields }) => fields.path.join('.'));
  throw fileError(
    file,
    `holds ${candidates.length} cameras (${paths.join(', ')}). Keep only the one that took the colour image.`,
  );
}

function readUnit(fields: Fields): Pick<Calibration, 'depthUnit' | 'depthEncoding'> {
  const depthUnit = fields.number('depthUnit');
  if (depthUnit !== undefined && !(depthUnit > 0 && depthUnit <= 1)) {
    throw fields.error(
      `"depthUnit" is the metres in one stored step, such as 0.001 for millimetres, not ${depthUnit}.`,
    );
  }
  const encoding = fields.get('depthEncoding');
  const depthEncoding = DEPTH_ENCODINGS.find(
    (known) => typeof encoding === 'string' && known === encoding.toLowerCase(),
  );
  if (encoding !== undefined && !depthEncoding)
    throw fields.error(`"depthEncoding" must be ${DEPTH_ENCODINGS.join(' or ')}.`);
  return { depthUnit, depthEncoding };
}

function readUp(fields: Fields): { up?: Vector3 } {
  if (fields.get('up') === undefined) return {};
  const up = fields.numbers('up');
  if (up?.length !== 3 || !(Math.hypot(...up) > 0)) {
    throw fields.error('"up" must be a direction [x, y, z]. For a level camera it is [0, -1, 0].');
  }
  return { up: [up[0], up[1], up[2]] };
}

function readRegistration(fields: Fields): Pick<Calibration, 'depthCamera' | 'depthToColor'> {
  if (fields.get('depthCamera', 'depthToColor') === undefined) return {};
  const child = fields.child('depthCamera');
  const depthCamera = child && readIntrinsics(child);
  if (!depthCamera || fields.get('depthToColor') === undefined) {
    throw fields.error('registering depth needs both "depthCamera", with its fx, fy, cx and cy, and "depthToColor".');
  }
  return { depthCamera, depthToColor: readDepthToColor(fields) };
}
