import { joinArrays, type Size } from '@depthcut/core/internal';
import { encodeText, viewOf } from '../input-file';

export const PNG_SIGNATURE = Uint8Array.of(0x89, 0x50, 0x4e, 0x47, 0x0d, 0x0a, 0x1a, 0x0a);
/** Length, type and checksum. */
export const CHUNK_OVERHEAD = 12;
export const HEADER_BYTES = 13;
export const INDEXED = 3;
/** The colour type of one to four channels, at that index. */
export const COLOR_TYPES = [-1, 0, 4, 2, 6];

export interface PngLayout extends Size {
  readonly bits: number;
  readonly channels: number;
  readonly indexed: boolean;
  readonly interlaced: boolean;
}

const CRC_POLYNOMIAL = 0xedb88320;
const CRC_TABLE = new Int32Array(256).map((_, byte) => {
  let crc = byte;
  for (let bit = 0; bit < 8; bit++) crc = crc & 1 ? CRC_POLYNOMIAL ^ (crc >>> 1) : crc >>> 1;
  return crc;
});

export function pngChunk(type: string, data: Uint8Array = new Uint8Array()): Uint8Array {
  const chunk = new Uint8Array(data.length + CHUNK_OVERHEAD);
  viewOf(chunk).setUint32(0, data.length);
  chunk.set(encodeText(type), 4);
  chunk.set(data, 8);
  let crc = -1;
  for (let at = 4; at < chunk.length - 4; at++) crc = CRC_TABLE[(crc ^ chunk[at]) & 255] ^ (crc >>> 8);
  viewOf(chunk).setInt32(chunk.length - 4, ~crc);
  return chunk;
}

/** A whole file, from the chunks between its header and its end. */
export function assemblePng(layout: PngLayout, chunks: readonly Uint8Array[]): Uint8Array {
  const header = new Uint8Array(HEADER_BYTES);
  viewOf(header).setUint32(0, layout.width);
  viewOf(header).setUint32(4, layout.height);
  header.set(
    [layout.bits, layout.indexed ? INDEXED : COLOR_TYPES[layout.channels], 0, 0, Number(layout.interlaced)],
    8,
  );
  return joinArrays(Uint8Array, [PNG_SIGNATURE, pngChunk('IHDR', header), ...chunks, pngChunk('IEND')]);
}
