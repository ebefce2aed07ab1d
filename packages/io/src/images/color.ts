import { damagedError, fileError, type InputFile } from '../input-file';
import { checkSize } from '../limits';
import { formatOf, type Format } from './format';
import { readJpegHeader } from './jpeg';
import { decodeNetpbm } from './netpbm';
import { readOrientation } from './orientation';
import { readPngHeader } from './png';
import type { Codecs, DecodedColor, RgbImage } from './raster';

export interface ColorImage extends RgbImage {
  /** The EXIF orientation, which has not been applied. */
  readonly orientation?: number;
}

const DEPTH_ONLY: readonly (Format | undefined)[] = ['PFM', 'EXR', 'npy', 'PCD'];

/** Bytes of the EXIF container before and after its data: a JPEG segment's head, a PNG chunk's head and checksum. */
const EXIF_WRAPPING = { JPEG: [10, 0], PNG: [8, 4] };

export async function decodeColor(file: InputFile, codecs: Codecs): Promise<ColorImage> {
  const format = formatOf(file);
  if (DEPTH_ONLY.includes(format)) throw fileError(file, `is ${format}, which is read as depth, not as colour.`);
  if (format === 'PGM' || format === 'PPM') return fromNetpbm(file);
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
  const length = 3 * width * height;
  if (data.length === length) return new Uint8Array(data);
  const rgb = new Uint8Array(length);
  for (let from = 0, to = 0; to < length; from += 4, to += 3) {
    rgb[to] = data[from];
    rgb[to + 1] = data[from + 1];
    rgb[to + 2] = data[from + 2];
  }
  return rgb;
}

function fromNetpbm(file: InputFile): RgbImage {
  const { width, height, channels, values } = decodeNetpbm(file);
  const shift = 8 * (values.BYTES_PER_ELEMENT - 1);
  const color = new Uint8Array(3 * width * height).map(
    (_, at) => values[channels === 3 ? at : Math.floor(at / 3)] >> shift,
  );
  return { width, height, color };
}
