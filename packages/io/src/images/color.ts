import { decodeNpy } from '../depth/npy';
import { damagedError, fileError, type InputFile } from '../input-file';
import { checkSize } from '../limits';
import { decodeBmp } from './bmp';
import { formatOf, type Format } from './format';
import { readJpegHeader } from './jpeg';
import { decodeNetpbm } from './netpbm';
import { readOrientation } from './orientation';
import { pixelsToRgb } from './pixels';
import { readPngHeader } from './png';
import { isFloat, type Codecs, type DecodedColor, type Raster, type RgbImage } from './raster';

export interface ColorImage extends RgbImage {
  /** The EXIF orientation, which has not been applied. */
  readonly orientation?: number;
}

const DEPTH_ONLY: readonly (Format | undefined)[] = ['PFM', 'EXR', 'PCD'];

/** Bytes of the EXIF container before and after its data: a JPEG segment's head, a PNG chunk's head and checksum. */
const EXIF_WRAPPING = { JPEG: [10, 0], PNG: [8, 4] };

export async function decodeColor(file: InputFile, codecs: Codecs): Promise<ColorImage> {
  const format = formatOf(file);
  if (DEPTH_ONLY.includes(format))
    throw fileError(file, `is ${format}, which is read as depth, not as colour. Save the colour as PNG.`);
  if (format === 'npy') return fromNpy(file);
  if (format === 'BMP') return decodeBmp(file);
  if (format === 'PGM' || format === 'PPM') {
    const raster = decodeNetpbm(file);
    return toBytes(raster, raster.white);
  }
  const { bytes, orientation } = withoutOrientation(file, format);
  let image: DecodedColor;
  try {
    image = await codecs.decodeColor({ name: file.name, bytes });
  } catch (error) {
    throw damagedError(file, format ?? 'an image', error);
  }
  checkSize(file, image);
  const { width, height } = image;
  return { width, height, color: toRgb(image), orientation: orientation ?? image.orientation };
}

/** Browsers turn a picture by its EXIF orientation whatever they are told, so the decoder never sees one. */
function withoutOrientation(file: InputFile, format?: Format): { bytes: Uint8Array; orientation?: number } {
  if (format !== 'JPEG' && format !== 'PNG') return file;
  const { exif } = format === 'JPEG' ? readJpegHeader(file) : readPngHeader(file);
  const orientation = exif && readOrientation(file.bytes.subarray(exif.start, exif.end));
  if (!exif || orientation === 1) return file;
  const [before, after] = EXIF_WRAPPING[format];
  const [start, end] = [exif.start - before, exif.end + after];
  const bytes = new Uint8Array(file.bytes).copyWithin(start, end).subarray(0, start - end);
  return { bytes, orientation };
}

function toRgb({ width, height, data }: DecodedColor): Uint8Array {
  return data.length === 3 * width * height ? new Uint8Array(data) : pixelsToRgb(data, 'rgba8');
}

/** Grey or RGB, perhaps with alpha, from 0 to `white`. */
function toBytes({ width, height, channels, values }: Raster, white: number): RgbImage {
  const color = new Uint8ClampedArray(3 * width * height);
  const step = Number(channels >= 3);
  for (let from = 0, to = 0; to < color.length; from += channels) {
    for (let channel = 0; channel < 3; channel++) color[to++] = (values[from + step * channel] * 255) / white;
  }
  return { width, height, color: new Uint8Array(color.buffer) };
}

async function fromNpy(file: InputFile): Promise<RgbImage> {
  const raster = await decodeNpy(file);
  const { channels, values } = raster;
  if (values instanceof Uint8Array) return toBytes(raster, 255);
  if (channels < 3) throw fileError(file, 'is an npy array of one channel, which is read as depth, not as colour.');
  const isUpTo = (white: number): boolean => values.every((value) => value >= 0 && value <= white);
  if (isFloat(values) && isUpTo(1)) return toBytes(raster, 1);
  if (isUpTo(255) && values.every(Number.isInteger)) return toBytes(raster, 255);
  throw fileError(file, 'holds neither whole numbers from 0 to 255 nor shares from 0 to 1. Save the colour as uint8.');
}
