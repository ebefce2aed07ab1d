// Written here because sharp reads no BMP, and fast-bmp neither palettes, nor rows from the top, nor plain 32-bit pixels.
import { fileError, viewOf, type InputFile } from '../input-file';
import { checkHolds, checkSize } from '../limits';
import type { RgbImage } from './raster';

const FILE_HEADER_BYTES = 14;
/** With the first bit mask, which follows the shortest header. */
const LEAST_BYTES = 58;
const [UNCOMPRESSED, BIT_FIELDS] = [0, 3];
const USUAL_RED_MASK = 0xff0000;

/** Uncompressed, of 8, 24 or 32 bits a pixel. */
export function decodeBmp(file: InputFile): RgbImage {
  const { bytes } = file;
  if (bytes.length < LEAST_BYTES) throw fileError(file, 'is cut off: it ends within its header.');
  const view = viewOf(bytes);
  const [start, headerBytes, width, rows, compression, redMask] = [10, 14, 18, 22, 30, 54].map((at) =>
    view.getInt32(at, true),
  );
  const pixelBytes = view.getUint16(28, true) / 8;
  const isPlain = compression === UNCOMPRESSED || (compression === BIT_FIELDS && redMask === USUAL_RED_MASK);
  if (!isPlain || ![1, 3, 4].includes(pixelBytes) || start < 0)
    throw fileError(file, 'is a BMP that is compressed, or not of 8, 24 or 32 bits. Save it as PNG.');
  const size = { width, height: Math.abs(rows) };
  checkSize(file, size);
  const rowBytes = 4 * Math.ceil((width * pixelBytes) / 4);
  checkHolds(file, size, rowBytes * size.height, bytes.length - start);

  const palette = FILE_HEADER_BYTES + headerBytes;
  const color = new Uint8Array(3 * width * size.height);
  for (let row = 0, to = 0; row < size.height; row++) {
    // The bottom row comes first, unless the height is negative.
    const line = start + rowBytes * (rows < 0 ? row : rows - 1 - row);
    for (let column = 0; column < width; column++) {
      const blue = pixelBytes === 1 ? palette + 4 * bytes[line + column] : line + pixelBytes * column;
      for (let channel = 2; channel >= 0; channel--) color[to++] = bytes[blue + channel];
    }
  }
  return { ...size, color };
}
