import type { Sharp, SharpOptions } from 'sharp';
import { formatOf } from '../images/format';
import type { DecodedColor, HostCodecs, Raster, RgbImage } from '../images/raster';
import { damagedError, fileError, type InputFile } from '../input-file';
import { checkSize } from '../limits';
import { decodeOddTiff } from './odd-tiff';

let loading: Promise<(input: Uint8Array, options?: SharpOptions) => Sharp> | undefined;

async function open(bytes: Uint8Array, options?: SharpOptions): Promise<Sharp> {
  loading ??= import('sharp').then(({ default: sharp }) => {
    // Threads work across frames, and no image is decoded twice.
    sharp.concurrency(1);
    sharp.cache(false);
    return sharp;
  });
  // Sizes are checked by the callers, with a message of their own.
  return (await loading)(bytes, { limitInputPixels: false, failOn: 'error', ...options });
}

async function decodeColor(file: InputFile): Promise<DecodedColor> {
  // sharp would also draw an SVG, of which a few lines can take gigabytes.
  if (!formatOf(file)) throw new Error('its format is not one for photographs');
  const image = await open(file.bytes);
  // The headers of JPEG and PNG have been checked already.
  const header = ['JPEG', 'PNG'].includes(formatOf(file) ?? '') ? undefined : await image.metadata();
  if (header) checkSize(file, header);
  const { data, info } = await image.removeAlpha().toColourspace('srgb').raw().toBuffer({ resolveWithObject: true });
  return { width: info.width, height: info.height, data, orientation: header?.orientation };
}

/** For each sample type, the grey and the colour space in which sharp leaves the numbers alone. */
const EXACT = {
  uchar: { array: Uint8Array, grey: 'b-w', color: 'srgb' },
  ushort: { array: Uint16Array, grey: 'grey16', color: 'rgb16' },
  short: { array: Int16Array, grey: 'grey16', color: 'rgb16' },
  int: { array: Int32Array, grey: 'b-w', color: 'srgb' },
  uint: { array: Uint32Array, grey: 'b-w', color: 'srgb' },
  float: { array: Float32Array, grey: 'b-w', color: 'scrgb' },
} as const;

async function unpackBytes(bytes: Uint8Array): Promise<Uint8Array> {
  const image = await open(bytes, { ignoreIcc: true });
  const { space } = await image.metadata();
  return image.pipelineColourspace(space).toColourspace(space).raw().toBuffer();
}

async function decodeRaster(file: InputFile): Promise<Raster> {
  try {
    const odd = formatOf(file) === 'TIFF' && (await decodeOddTiff(file, unpackBytes));
    if (odd) return odd;
    const image = await open(file.bytes, { ignoreIcc: true });
    const header = await image.metadata();
    checkSize(file, header);
    if (!(header.depth in EXACT)) {
      throw fileError(file, `holds samples of type "${header.depth}". Save it as unsigned 16-bit or as 32-bit float.`);
    }
    const { array, grey, color } = EXACT[header.depth as keyof typeof EXACT];
    const space = header.channels < 3 ? grey : color;
    const { data, info } = await image
      .pipelineColourspace(space)
      .toColourspace(space)
      .raw({ depth: header.depth })
      .toBuffer({ resolveWithObject: true });
    const values = new array(data.buffer, data.byteOffset, data.length / array.BYTES_PER_ELEMENT);
    return { width: info.width, height: info.height, channels: info.channels, values };
  } catch (error) {
    throw damagedError(file, formatOf(file) ?? 'an image', error);
  }
}

export const sharpCodecs: Required<HostCodecs> = { decodeColor, decodeRaster, encodeJpeg };

export async function encodeJpeg({ width, height, color }: RgbImage, quality = 88): Promise<Uint8Array> {
  const image = await open(color, { raw: { width, height, channels: 3 } });
  return image.jpeg({ quality, optimiseCoding: false }).toBuffer();
}

/** For photographs, which sharp compresses better than `encodePng`. */
export async function encodeColorPng({ width, height, color }: RgbImage): Promise<Uint8Array> {
  const image = await open(color, { raw: { width, height, channels: 3 } });
  return image.png({ adaptiveFiltering: true }).toBuffer();
}
