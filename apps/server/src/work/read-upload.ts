import {
  cameraPreset,
  decodeFrame,
  encodeText,
  parseCamera,
  type Calibration,
  type Codecs,
  type ReportedFrame,
} from '@depthcut/io';
import { sharpCodecs } from '@depthcut/io/node';
import type { Upload } from './order';
import { decodeRawColor, rawDepthToNpy } from './raw-image';

const PRESET_NAME = /^[\w-]{1,64}$/;
/** Stands in for raw colour, whose first pixels could pass for the signature of a format. */
const NO_FORMAT = encodeText('raw');

/** A request's text is never taken for a path. */
async function readCamera(bytes: Uint8Array): Promise<Calibration> {
  const text = new TextDecoder().decode(bytes).trim();
  return PRESET_NAME.test(text) ? cameraPreset(text) : parseCamera({ name: 'camera', bytes });
}

/** Reads a frame as the command would. Messages call each file by the name of its part. */
export async function readUpload(upload: Upload, usualCamera?: Calibration): Promise<ReportedFrame> {
  const { colorLayout, depthLayout, depthUnit, depthEncoding } = upload;
  const pixels = colorLayout && decodeRawColor(upload.color, colorLayout);
  const codecs: Codecs = pixels ? { ...sharpCodecs, decodeColor: () => Promise.resolve(pixels) } : sharpCodecs;
  const depth = upload.depth && depthLayout ? await rawDepthToNpy(upload.depth, depthLayout) : upload.depth;
  const files = {
    color: { name: 'color', bytes: pixels ? NO_FORMAT : upload.color },
    depth: depth && { name: 'depth', bytes: depth },
    camera: upload.camera ? await readCamera(upload.camera) : usualCamera,
  };
  return decodeFrame({ ...files, depthUnit, depthEncoding }, codecs);
}
