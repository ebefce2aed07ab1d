import type { Size } from '@depthcut/core/internal';
import type { InputFile } from '../input-file';

export type Samples = Uint8Array | Uint16Array | Int16Array | Uint32Array | Int32Array | Float32Array | Float64Array;

/** Numbers exactly as a file stores them, with the channels of a pixel side by side. */
export interface Raster extends Size {
  readonly channels: number;
  readonly values: Samples;
}

/** sRGB, three bytes a pixel. A `Frame` is one. */
export interface RgbImage extends Size {
  readonly color: Uint8Array;
}

export interface DecodedColor extends Size {
  /** sRGB, three or four bytes a pixel, as stored: not turned by any EXIF orientation. */
  readonly data: Uint8Array | Uint8ClampedArray;
  /** The EXIF orientation, 1 to 8, of a format other than JPEG and PNG. */
  readonly orientation?: number;
}

/** What a platform brings. A browser needs only `decodeColor`, which may return an `ImageData`. */
export interface Codecs {
  decodeColor(file: InputFile): Promise<DecodedColor>;
  /** Exact samples of a TIFF or a PNG. Without it, PNG is decoded in JavaScript and TIFF is refused. */
  decodeRaster?(file: InputFile): Promise<Raster>;
}

export function isFloat(values: Samples): boolean {
  return values[Symbol.toStringTag].startsWith('Float');
}

export interface HostCodecs extends Codecs {
  encodeJpeg(image: RgbImage, quality?: number): Promise<Uint8Array>;
}

declare module '@depthcut/core' {
  interface Services {
    codecs: HostCodecs;
  }
}

/** The first channel, if every pixel is grey; a second or fourth channel is alpha. */
export function greyChannel({ channels, values }: Raster): Samples | undefined {
  if (channels === 1) return values;
  const grey = values.slice(0, values.length / channels);
  for (let pixel = 0, at = 0; pixel < grey.length; pixel++, at += channels) {
    if (channels >= 3 && !(Object.is(values[at], values[at + 1]) && Object.is(values[at], values[at + 2]))) return;
    grey[pixel] = values[at];
  }
  return grey;
}
