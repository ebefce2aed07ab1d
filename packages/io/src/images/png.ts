import { sumOf } from '@depthcut/core/internal';
import { asciiAt, damagedError, fileError, viewOf, type InputFile } from '../input-file';
import { checkHolds, checkSize, MAX_DEFLATE_RATIO } from '../limits';
import {
  assemblePng,
  CHUNK_OVERHEAD,
  COLOR_TYPES,
  HEADER_BYTES,
  INDEXED,
  PNG_SIGNATURE,
  type PngLayout,
} from './png-chunks';
import type { Codecs, Raster } from './raster';

export interface PngHeader extends PngLayout {
  /** The `IDAT` chunks, whole. */
  readonly dataChunks: readonly Uint8Array[];
  /** Where the data of the `eXIf` chunk lies. */
  readonly exif?: { readonly start: number; readonly end: number };
}

/** Walks the chunks, so that a cut-off or oversized file is refused before a decoder sees it. */
export function readPngHeader(file: InputFile): PngHeader {
  const { bytes } = file;
  const view = viewOf(bytes);
  const dataChunks: Uint8Array[] = [];
  let exif: PngHeader['exif'];
  for (let at = PNG_SIGNATURE.length, type = ''; type !== 'IEND';) {
    const length = at + CHUNK_OVERHEAD <= bytes.length ? view.getUint32(at) : Infinity;
    const end = at + CHUNK_OVERHEAD + length;
    if (end > bytes.length) {
      throw fileError(file, `is cut off: this PNG ends early, after ${bytes.length} bytes. Copy or save it again.`);
    }
    type = asciiAt(bytes, at + 4, 4);
    if (at === PNG_SIGNATURE.length && (type !== 'IHDR' || length !== HEADER_BYTES)) {
      throw fileError(file, 'is a damaged PNG: it has no header.');
    }
    if (type === 'IDAT') dataChunks.push(bytes.subarray(at, end));
    if (type === 'eXIf') exif = { start: at + 8, end: at + 8 + length };
    at = end;
  }

  const size = { width: view.getUint32(16), height: view.getUint32(20) };
  const [bits, colorType, , , interlace] = bytes.subarray(24);
  const indexed = colorType === INDEXED;
  const channels = indexed ? 1 : COLOR_TYPES.indexOf(colorType);
  if (channels < 1 || !(channels === 1 ? [1, 2, 4, 8, 16] : [8, 16]).includes(bits)) {
    throw fileError(file, 'is a damaged PNG: its header is invalid.');
  }
  checkSize(file, size);
  const dataBytes = sumOf(dataChunks, (chunk) => chunk.length - CHUNK_OVERHEAD);
  checkHolds(file, size, (size.width * size.height * channels * bits) / 8, dataBytes * MAX_DEFLATE_RATIO);
  return { ...size, bits, channels, indexed, interlaced: interlace !== 0, dataChunks, exif };
}

/** The stored numbers: palette indices, not their colours, and nothing rescaled. */
export async function decodePng(file: InputFile, codecs: Partial<Codecs>): Promise<Raster> {
  const header = readPngHeader(file);
  // With no palette, profile or transparency left in the file, a decoder has nothing to apply to the numbers.
  const bare = { name: file.name, bytes: assemblePng({ ...header, indexed: false }, header.dataChunks) };
  if (!codecs.decodeRaster) return decodeInJavaScript(bare, header);
  const raster = await codecs.decodeRaster(bare);
  const stretch = 255 / (2 ** header.bits - 1);
  return header.bits < 8 ? { ...raster, values: raster.values.map((value) => value / stretch) } : raster;
}

async function decodeInJavaScript(file: InputFile, header: PngHeader): Promise<Raster> {
  const { width, height, bits, channels, interlaced } = header;
  if (bits < 8 && interlaced) throw fileError(file, `is an interlaced ${bits}-bit PNG. Save it without interlacing.`);
  const { decode } = await import('fast-png');
  try {
    const data = decode(file.bytes, { checkCrc: true }).data as Uint8Array | Uint16Array;
    return { width, height, channels, values: bits < 8 ? unpackBits(data, header) : data };
  } catch (error) {
    throw damagedError(file, 'PNG', error);
  }
}

function unpackBits(packed: ArrayLike<number>, { width, height, bits }: PngHeader): Uint8Array {
  const rowBytes = Math.ceil((width * bits) / 8);
  const values = new Uint8Array(width * height);
  for (let row = 0; row < height; row++) {
    for (let column = 0, bit = 0; column < width; column++, bit += bits) {
      const byte = packed[row * rowBytes + (bit >> 3)];
      values[row * width + column] = (byte >> (8 - bits - (bit & 7))) & ((1 << bits) - 1);
    }
  }
  return values;
}
