import { checkFrame, ConfigError, InputError, suggest, type Frame, type Size } from '@depthcut/core/internal';
import { reword, type Wording } from './advice';
import { assembleFrame } from './assemble-frame';
import type { Calibration } from './cameras/calibration';
import { cameraPreset } from './cameras/presets';
import type { DepthOptions } from './depth/unit';
import { COLOR_ENCODINGS, pixelsToRgb, type ColorEncoding } from './images/pixels';
import type { Samples } from './images/raster';
import { checkSize, sizeText } from './limits';

/** A frame as a camera's driver gives it, row by row with no padding. */
export interface FrameArrays extends Size, DepthOptions {
  readonly color: Uint8Array | Uint8ClampedArray;
  /** By default `rgb8`. */
  readonly colorEncoding?: ColorEncoding;
  readonly depth?: Samples;
  /** If it is not the colour's. */
  readonly depthSize?: Size;
  /** A preset's name, or what a camera file holds. */
  readonly camera?: string | Calibration;
}

const WORDING: Wording = {
  'depth-unit': (unit) => (unit ? `depthUnit: ${unit}` : 'depthUnit'),
  'depth-encoding': (name) => `depthEncoding: '${name}'`,
};

/** Reads arrays by the rules for files: the unit, holes, the camera and registration. The depth is copied. */
export function createFrame(arrays: FrameArrays): Frame {
  try {
    return fromArrays(arrays);
  } catch (error) {
    throw error instanceof InputError ? new InputError(reword(error.message, WORDING)) : error;
  }
}

function fromArrays(arrays: FrameArrays): Frame {
  const { width, height, color, colorEncoding = 'rgb8', depth, depthSize = { width, height }, camera } = arrays;
  if (!Object.hasOwn(COLOR_ENCODINGS, colorEncoding))
    throw new ConfigError(
      `"${colorEncoding}" is no colorEncoding. ${suggest(colorEncoding, Object.keys(COLOR_ENCODINGS))}`,
    );
  checkArray('color', color, arrays, COLOR_ENCODINGS[colorEncoding].bytes, `in the colorEncoding ${colorEncoding}`);
  if (color.BYTES_PER_ELEMENT !== 1) throw new InputError('color: must be bytes, in a Uint8Array.');
  if (depth) checkArray('depth', depth, depthSize, 1, 'of depth');
  const { frame } = assembleFrame(
    { name: 'color', width, height, color: pixelsToRgb(color, colorEncoding) },
    depth && { name: 'depth', format: 'array', width: depthSize.width, height: depthSize.height, values: depth },
    { ...arrays, camera: typeof camera === 'string' ? cameraPreset(camera) : camera },
  );
  checkFrame({ ...frame, depth: undefined });
  return frame;
}

function checkArray(name: string, values: ArrayLike<number>, size: Size, each: number, kind: string): void {
  checkSize({ name }, size);
  if (!ArrayBuffer.isView(values)) throw new InputError(`${name}: must be a typed array.`);
  const needed = each * size.width * size.height;
  if (values.length !== needed)
    throw new InputError(`${name}: has ${values.length} values, but ${sizeText(size)} pixels ${kind} take ${needed}.`);
}
