import type { Size } from '@depthcut/core/internal';
import { ByteReader } from '../../byte-reader';
import type { InputFile } from '../../input-file';
import type { ExrPart } from './exr-header';
import { decodeHuffman } from './huffman';

/** With no more distinct words than this, the wavelet has room for signed sums; else it wraps around. */
const SIGNED_LIMIT = 1 << 14;

/** One block of `rows`. Its 16-bit words were replaced by their ranks, put through a Haar wavelet, and Huffman-coded. */
export function decompressPiz(
  block: InputFile,
  { width, channels, pixelBytes }: ExrPart & { width: number },
  rows: number,
): Uint8Array {
  const reader = new ByteReader(block);
  const wordOfRank = readUsedWords(reader);
  const ranks = decodeHuffman(reader.section(reader.int32()), (width * rows * pixelBytes) / 2);
  const words = new Uint16Array(ranks.length);
  for (const { bytes, offset } of channels) {
    const stride = bytes / 2;
    const rowLength = width * stride;
    const plane = ranks.subarray((width * rows * offset) / 2);
    for (let word = 0; word < stride; word++)
      undoWavelet(plane.subarray(word), { width, height: rows }, stride, wordOfRank.length <= SIGNED_LIMIT);
    for (let row = 0; row < rows; row++) {
      const start = (width * (row * pixelBytes + offset)) / 2;
      for (let at = 0; at < rowLength; at++) words[start + at] = wordOfRank[plane[row * rowLength + at]];
    }
  }
  return new Uint8Array(words.buffer);
}

/** From a part of a bitmap of all 65,536 words. Zero always counts as used. */
function readUsedWords(reader: ByteReader): number[] {
  const range = reader.int32();
  const [firstByte, lastByte] = [range & 0xffff, range >>> 16];
  const used = [0];
  reader.take(Math.max(0, lastByte - firstByte + 1)).forEach((flags, index) => {
    for (let bit = 0, word = 8 * (firstByte + index); bit < 8; bit++, word++)
      if (word > 0 && flags & (1 << bit)) used.push(word);
  });
  return used;
}

/** In place, from the coarsest level down. A pixel's value lies at `stride` times its index. */
function undoWavelet(values: Uint16Array, { width, height }: Size, stride: number, signed: boolean): void {
  /** Turns a mean and a difference back into two values. */
  const split = (first: number, second: number): void => {
    const difference = signed ? (values[second] << 16) >> 16 : values[second];
    values[second] = values[first] - (difference >> 1);
    values[first] = values[second] + difference - (signed ? 0 : 0x8000);
  };
  for (let step = (2 ** Math.floor(Math.log2(Math.min(width, height)))) >> 1; step >= 1; step >>= 1) {
    const [right, down] = [step * stride, step * width * stride];
    for (let y = 0; y + step <= height; y += 2 * step) {
      for (let x = 0; x + step <= width; x += 2 * step) {
        const corner = (y * width + x) * stride;
        const [hasRight, hasDown] = [x + 2 * step <= width, y + 2 * step <= height];
        if (hasDown) split(corner, corner + down);
        if (hasDown && hasRight) split(corner + right, corner + down + right);
        if (hasRight) split(corner, corner + right);
        if (hasDown && hasRight) split(corner + down, corner + down + right);
      }
    }
  }
}
