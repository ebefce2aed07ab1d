import type { Size } from '@depthcut/core';
import { asciiAt, damagedError, fileError, viewOf, type InputFile } from '../input-file';
import { checkHolds, checkSize, MAX_DEFLATE_RATIO } from '../limits';
import type { Codecs, Raster } from './raster';

export interface PngHeader extends Size {
  readonly bits: number;
  readonly channels: number;
  readonly indexed: boolean;
  readonly interlaced: boolean;
  /** Where the data of the `eXIf` chunk lies. */
  readonly exif?: { readonly start: number; readonly end: number };
}

const SIGNATURE_BYTES = 8;
/** Length, type and checksum. */
const CHUNK_OVERHEAD = 12;
const HEADER_BYTES = 13;
const INDEXED = 3;
const CHANNELS_OF_COLOR_TYPE: Record<number, number | undefined> = { 0: 1, 2: 3, [INDEXED]: 1, 4: 2, 6: 4 };

/** Walks the chunks, so that a cut-off or oversized file is refused before a decoder sees it. */
export function readPngHeader(file: InputFile): PngHeader {
  const { bytes } = file;
  const view = viewOf(bytes);
  let dataBytes = 0;
  let exif: PngHeader['exif'];
  for (let at = SIGNATURE_BYTES, type = ''; type !== 'IEND';) {
    const length = at + CHUNK_OVERHEAD <= bytes.length ? view.getUint32(at) : Infinity;
    if (at + CHUNK_OVERHEAD + length > bytes.length) {
      throw fileError(file, `is cut off: this PNG ends early, after ${bytes.length} bytes. Copy or save it again.`);
    }
    type = asciiAt(bytes, at + 4, 4);
    if (at === SIGNATURE_BYTES && (type !== 'IHDR' || length !== HEADER_BYTES)) {
      throw fileError(file, 'is a damaged PNG: it has no header.');
    }
    if (type === 'IDAT') dataBytes += length;
    if (type === 'eXIf') exif = { start: at + 8, end: at + 8 + length };
    at += CHUNK_OVERHEAD + length;
  }

  const size = { width: view.getUint32(16), height: view.getUint32(20) };
  const [bits, colorType, , , interlace] = bytes.subarray(24);
  const channels = CHANNELS_OF_COLOR_TYPE[colorType];
  if (!channels || ![1, 2, 4, 8, 16].includes(bits)) throw fileError(file, 'is a damaged PNG: its header is invalid.');
  checkSize(file, size);
  checkHolds(file, size, (size.width * size.height * channels * bits) / 8, dataBytes * MAX_DEFLATE_RATIO);
  return { ...size, bits, channels, indexed: colorType === INDEXED, interlaced: interlace !== 0, exif };
}

/** The stored numbers: palette indices, not their colours, and nothing rescaled. */
export async function decodePng(file: InputFile, codecs: Partial<Codecs>): Promise<Raster> {
  const header = readPngHeader(file);
  const { width, height, bits, channels, indexed } = header;
  if (codecs.decodeRaster && !indexed && bits >= 8) return codecs.decodeRaster(file);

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
