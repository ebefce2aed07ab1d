import type { Vector3 } from '@depthcut/core/internal';
import { decodeText, fileError, type InputFile } from '../input-file';
import type { Calibration } from './calibration';
import { readSteps } from './depth-scale';
import { DEVICES, realSenseListing, refuseUnusable } from './devices';
import { readDepthToColor } from './extrinsics';
import { Fields } from './fields';
import { colorCameraOf, depthCameraOf, findCameras } from './find-cameras';
import { readOptics } from './intrinsics';
import { frameKey } from './layers';
import { parseCameraText } from './syntax';

/** Takes in a camera for each of some 30,000 frames. */
const MAX_CAMERA_BYTES = 16 << 20;

/** Reads our `camera.json`, and the calibrations of Open3D, ROS, OpenCV, BOP, Kalibr and several devices. */
export async function parseCamera(file: InputFile, maxBytes = MAX_CAMERA_BYTES): Promise<Calibration> {
  if (file.bytes.length > maxBytes) throw fileError(file, 'is too large to be a camera file.');
  const text = decodeText(file);
  refuseUnusable(text, file);
  const content = realSenseListing(text) ?? (await parseCameraText(text, file));
  const fields = new Fields(file, typeof content === 'object' && content ? content : {});
  return { name: file.name, ...(readFrames(file, fields) ?? readCalibration(file, fields)) };
}

/** BOP's `scene_camera.json`: a camera under each frame's number. If all are alike, that one serves any frame. */
function readFrames(file: InputFile, fields: Fields): Calibration | undefined {
  const { children } = fields;
  if (children.length < 2 || !children.every((child) => child.has('cam_K'))) return undefined;
  const entries = children.map((child) => [frameKey(child.path[0]), readCalibration(file, child)] as const);
  if (new Set(entries.map(([, camera]) => JSON.stringify(camera))).size === 1) return entries[0][1];
  const frames = Object.fromEntries(entries);
  if (Object.keys(frames).length === entries.length) return { frames };
  throw fileError(file, `holds ${entries.length} cameras, whose keys are not the numbers of frames. Keep only one.`);
}

function readCalibration(file: InputFile, fields: Fields): Calibration {
  const device = Object.keys(DEVICES).find((key) => fields.child(key));
  const ofDevice = device === undefined ? undefined : DEVICES[device](fields.child(device) as Fields);
  const cameras = device ? [] : findCameras(fields);
  const color = colorCameraOf(file, cameras);
  const depth = depthCameraOf(cameras, color);
  const places = [
    fields,
    ...fields.children.filter(({ path }) => /depth/i.test(path.at(-1) ?? '')),
    ...[color, depth].flatMap((found) => found?.fields.lineage ?? []),
  ];
  const settings = {
    ...readSteps(fields, places),
    ...readUp(fields),
    ...readRegistration(fields),
    rectified: fields.flag('rectified'),
    standalone: fields.flag('standalone'),
  };
  const optics = ofDevice ?? color?.optics;
  const saysNothingElse = Object.values(settings).every((value) => value === undefined);
  if (!optics && (saysNothingElse || device || fields.get('cx', 'fy', 'depthCamera') !== undefined)) {
    throw fileError(
      file,
      `holds no ${device ? 'colour ' : ''}camera. It needs "fx", "fy", "cx" and "cy" with "width" and "height", or a 3x3 matrix.`,
    );
  }
  const isSettled = settings.depthCamera ?? fields.flag('aligned');
  if (isSettled === false)
    throw fields.error('depth that is not aligned needs "depthCamera" and "depthToColor" to be registered.');
  return { ...optics, ...settings, listedDepthCamera: isSettled ? undefined : depth?.optics };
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
  const optics = child && readOptics(child);
  if (!optics || fields.get('depthToColor') === undefined) {
    throw fields.error('registering depth needs both "depthCamera", with its fx, fy, cx and cy, and "depthToColor".');
  }
  const { width, height, fx, fy, cx, cy, distortion, strangeLens } = optics;
  if (strangeLens) throw child.error(`there is ${strangeLens}. Rectify the depth first.`);
  return { depthCamera: { width, height, fx, fy, cx, cy, distortion }, depthToColor: readDepthToColor(fields) };
}
