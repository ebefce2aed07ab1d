import {
  cameraPreset,
  decodeFrame,
  hasIntrinsics,
  layCameraOver,
  parseCamera,
  type Calibration,
  type ReportedFrame,
} from '@depthcut/io/internal';
import { sharpCodecs } from '@depthcut/io/internal/node';
import type { Upload } from './order';
import { decodeRawColor, decodeRawDepth } from './raw-image';

const PART = 'camera';
const PRESET_NAME = /^[\w-]{1,64}$/;

/** A request's text is never taken for a path. */
async function readCamera(bytes: Uint8Array): Promise<Calibration> {
  const text = new TextDecoder().decode(bytes).trim();
  return PRESET_NAME.test(text) ? cameraPreset(text) : parseCamera({ name: PART, bytes });
}

/** Intrinsics may be another device's, so of the service's camera they take only the unit, and only if they have none. */
function completeCamera(own: Calibration, usual: Calibration): Calibration {
  if (!hasIntrinsics(own)) return layCameraOver(own, usual);
  const { name, depthUnit, rivalUnit, reach, depthConfirmed, depthEncoding } = usual;
  return own.depthUnit ? own : layCameraOver(own, { name, depthUnit, rivalUnit, reach, depthConfirmed, depthEncoding });
}

/** Reads a frame as the command would. Messages call each file by the name of its part. */
export async function readUpload(upload: Upload, usualCamera?: Calibration): Promise<ReportedFrame> {
  const { color, depth, colorLayout, depthLayout, usual } = upload;
  const own = upload.camera && (await readCamera(upload.camera));
  // The service's own settings yield to a request's camera file, but not to a preset's typical values.
  const stated = own?.name === PART ? own : {};
  const depthUnit = upload.depthUnit ?? (stated.depthUnit ? undefined : usual.depthUnit);
  const depthEncoding = upload.depthEncoding ?? stated.depthEncoding ?? usual.depthEncoding;
  const files = {
    color: colorLayout ? decodeRawColor(color, colorLayout) : { name: 'color', bytes: color },
    depth: depth && (depthLayout ? decodeRawDepth(depth, depthLayout) : { name: 'depth', bytes: depth }),
    camera: own && usualCamera ? completeCamera(own, usualCamera) : (own ?? usualCamera),
  };
  return decodeFrame({ ...files, depthUnit, depthEncoding }, sharpCodecs);
}
