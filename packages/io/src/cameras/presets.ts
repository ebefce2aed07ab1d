import { ConfigError, suggest } from '@depthcut/core';
import { centredCamera } from '@depthcut/geometry';
import type { Calibration } from './calibration';

const VGA = { width: 640, height: 480 };
const HD = { width: 1280, height: 720 };
const MILLIMETRES = { depthUnit: 0.001 };

const realSense = (focal: number, depthUnit = 0.001): Calibration => ({
  ...centredCamera(HD, focal),
  depthUnit,
  cropsToFit: true,
});

/** Typical colour cameras, with depth registered to them. Single devices differ from these by a percent or two. */
export const CAMERA_PRESETS: Readonly<Record<string, Calibration>> = {
  kinect: { ...centredCamera(VGA, 525), ...MILLIMETRES },
  xtion: { ...centredCamera(VGA, 525), ...MILLIMETRES },
  'kinect-v2': { ...centredCamera({ width: 1920, height: 1080 }, 1060), ...MILLIMETRES, cropsToFit: true },
  'azure-kinect': { ...centredCamera(HD, 610), ...MILLIMETRES },
  'realsense-d405': realSense(650, 0.0001),
  'realsense-d415': realSense(920),
  'realsense-d435': realSense(920),
  'realsense-d455': realSense(640),
  'realsense-l515': realSense(910, 0.00025),
  // Apps store its depth as millimetres or as float metres, which is what is assumed without a unit.
  iphone: { ...centredCamera({ width: 1920, height: 1440 }, 1450), cropsToFit: true },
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
