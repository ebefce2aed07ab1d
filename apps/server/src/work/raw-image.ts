// Pixels with no file format around them, laid out as in ROS's sensor_msgs/Image.
import { InputError, type Size } from '@depthcut/core/internal';
import { checkSize, COLOR_ENCODINGS, pixelsToRgb, type RgbImage, type StoredDepth } from '@depthcut/io/internal';

export const DEPTH_TYPES = {
  '16UC1': Uint16Array,
  mono16: Uint16Array,
  '16SC1': Int16Array,
  '32SC1': Int32Array,
  '32FC1': Float32Array,
  '64FC1': Float64Array,
};

export interface Layout<Encoding> extends Size {
  readonly encoding: Encoding;
  /** Bytes from one row to the next; by default, with no padding. */
  readonly step?: number;
  readonly bigEndian?: boolean;
}

export type ColorLayout = Layout<keyof typeof COLOR_ENCODINGS>;
export type DepthLayout = Layout<keyof typeof DEPTH_TYPES>;

/** A copy with no padding between the rows. */
function packRows(
  part: string,
  bytes: Uint8Array,
  layout: Layout<string>,
  pixelBytes: number,
): Uint8Array<ArrayBuffer> {
  const { width, height, encoding } = layout;
  const rowBytes = width * pixelBytes;
  const step = layout.step ?? rowBytes;
  if (step < rowBytes)
    throw new InputError(`${part}: a row of ${width} ${encoding} pixels does not fit a step of ${step}.`);
  if (bytes.length !== step * height) {
    throw new InputError(
      `${part}: has ${bytes.length} bytes, but ${width}x${height} in ${encoding} takes ${step * height}.`,
    );
  }
  checkSize({ name: part }, layout);
  const packed = new Uint8Array(rowBytes * height);
  for (let row = 0; row < height; row++) packed.set(bytes.subarray(row * step, row * step + rowBytes), row * rowBytes);
  return packed;
}

export function decodeRawColor(bytes: Uint8Array, layout: ColorLayout): RgbImage & { name: string } {
  const { width, height, encoding } = layout;
  const packed = packRows('color', bytes, layout, COLOR_ENCODINGS[encoding].bytes);
  return { name: 'color', width, height, color: pixelsToRgb(packed, encoding) };
}

export function decodeRawDepth(bytes: Uint8Array, layout: DepthLayout): StoredDepth {
  const { width, height, encoding, bigEndian } = layout;
  const Values = DEPTH_TYPES[encoding];
  const { buffer } = packRows('depth', bytes, layout, Values.BYTES_PER_ELEMENT);
  if (bigEndian) Buffer.from(buffer)[`swap${8 * Values.BYTES_PER_ELEMENT}` as 'swap16' | 'swap32' | 'swap64']();
  return { name: 'depth', format: 'raw', width, height, values: new Values(buffer) };
}
