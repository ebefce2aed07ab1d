import { ConfigError, suggest, type Size } from '@depthcut/core/internal';
import { centredCamera } from '@depthcut/geometry/internal';
import type { Calibration } from './calibration';

const VGA = { width: 640, height: 480 };
const HD = { width: 1280, height: 720 };
/** The sensor of the D405 and the D455. */
const WXGA = { width: 1280, height: 800 };
const MILLIMETRES = { depthUnit: 0.001 };

const cropped = (sensor: Size, focal: number): Calibration => ({ ...centredCamera(sensor, focal), cropsToFit: true });

/** Typical colour cameras, with depth registered to them. Single devices differ from these by a percent or two. */
export const CAMERA_PRESETS: Readonly<Record<string, Calibration>> = {
  kinect: { ...centredCamera(VGA, 525), ...MILLIMETRES },
  xtion: { ...centredCamera(VGA, 525), ...MILLIMETRES },
  'kinect-v2': {
    ...cropped({ width: 1920, height: 1080 }, 1060),
    // Colour registered to the depth camera.
    modes: [centredCamera({ width: 512, height: 424 }, 366)],
    ...MILLIMETRES,
  },
  'azure-kinect': {
    ...centredCamera(HD, 610),
    modes: [centredCamera({ width: 2048, height: 1536 }, 976)],
    ...MILLIMETRES,
  },
  // The SDK gives the D405's and the L515's own steps, which the ROS driver turns into millimetres.
  'realsense-d405': { ...cropped(WXGA, 650), depthUnit: 0.0001, rivalUnit: 0.001, reach: [0.07, 2] },
  'realsense-d415': { ...cropped(HD, 920), ...MILLIMETRES },
  'realsense-d435': { ...cropped(HD, 920), ...MILLIMETRES },
  'realsense-d455': { ...cropped(WXGA, 640), ...MILLIMETRES },
  'realsense-l515': { ...cropped(HD, 910), depthUnit: 0.00025, rivalUnit: 0.001, reach: [0.25, 9] },
  // Apps store its depth as millimetres or as float metres, which is what is assumed without a unit.
  iphone: cropped({ width: 1920, height: 1440 }, 1450),
  nyu: { ...VGA, fx: 518.8579, fy: 519.4696, cx: 325.5824, cy: 253.7362, ...MILLIMETRES },
  tum: { ...centredCamera(VGA, 525), depthUnit: 0.0002 },
  sun3d: { ...centredCamera(VGA, 570.3), ...MILLIMETRES, depthEncoding: 'sun' },
};

export function cameraPreset(name: string): Calibration {
  const key = name.toLowerCase();
  if (Object.hasOwn(CAMERA_PRESETS, key)) return { ...CAMERA_PRESETS[key], name: `the ${key} preset` };
  throw new ConfigError(
    `"${name}" is neither a camera file nor a preset. ${suggest(key, Object.keys(CAMERA_PRESETS))}`,
  );
}
