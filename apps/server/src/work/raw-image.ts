// Pixels with no file format around them, laid out as in ROS's sensor_msgs/Image.
import { InputError, type Size } from '@depthcut/core';
import { encodeNpy, type DecodedColor } from '@depthcut/io';

/** The bytes in a pixel, and where red, green and blue lie in it. */
export const COLOR_ENCODINGS = {
  rgb8: { bytes: 3, offsets: [0, 1, 2] },
  bgr8: { bytes: 3, offsets: [2, 1, 0] },
  rgba8: { bytes: 4, offsets: [0, 1, 2] },
  bgra8: { bytes: 4, offsets: [2, 1, 0] },
  mono8: { bytes: 1, offsets: [0, 0, 0] },
} as const;

export const DEPTH_TYPES = { '16UC1': Uint16Array, mono16: Uint16Array, '32FC1': Float32Array };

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
  const packed = new Uint8Array(rowBytes * height);
  for (let row = 0; row < height; row++) packed.set(bytes.subarray(row * step, row * step + rowBytes), row * rowBytes);
  return packed;
}

export function decodeRawColor(bytes: Uint8Array, layout: ColorLayout): DecodedColor {
  const { width, height, encoding } = layout;
  const { bytes: pixelBytes, offsets } = COLOR_ENCODINGS[encoding];
  const packed = packRows('color', bytes, layout, pixelBytes);
  if (encoding === 'rgb8') return { width, height, data: packed };
  const [red, green, blue] = offsets;
  const data = new Uint8Array(3 * width * height);
  for (let from = 0, to = 0; to < data.length; from += pixelBytes, to += 3) {
    data[to] = packed[from + red];
    data[to + 1] = packed[from + green];
    data[to + 2] = packed[from + blue];
  }
  return { width, height, data };
}

/** As a file, so that it gets all the checks that files get. */
export function rawDepthToNpy(bytes: Uint8Array, layout: DepthLayout): Promise<Uint8Array> {
  const type = DEPTH_TYPES[layout.encoding];
  const { buffer } = packRows('depth', bytes, layout, type.BYTES_PER_ELEMENT);
  if (layout.bigEndian) Buffer.from(buffer)[type === Uint16Array ? 'swap16' : 'swap32']();
  return encodeNpy(new type(buffer), layout);
}
