import { asciiAt, fileError, viewOf, type InputFile } from '../input-file';
import { checkHolds, checkSize } from '../limits';
import type { Raster } from './raster';

const MAX_HEADER_BYTES = 4096;
const GAP = String.raw`(?:\s|#[^\n]*\n)+`;
const HEADER = new RegExp(String.raw`^P([2356fF])${GAP}(\d+)${GAP}(\d+)${GAP}([-+.\de]+)[ \t]*?\s`);

/** PGM and PPM, as text or binary, and PFM. `white` is the number that stands for full brightness. */
export function decodeNetpbm(file: InputFile): Raster & { readonly white: number } {
  const header = HEADER.exec(asciiAt(file.bytes, 0, MAX_HEADER_BYTES));
  if (!header) throw fileError(file, 'has a damaged header: it must give the width, the height and the range.');
  const kind = header[1];
  const [width, height, range] = header.slice(2).map(Number);
  const shape = { width, height, channels: '36F'.includes(kind) ? 3 : 1 };
  checkSize(file, shape);
  const count = width * height * shape.channels;
  let body = file.bytes.subarray(header[0].length);
  const checkBody = (bytesEach: number): void => {
    checkHolds(file, shape, count * bytesEach, body.length);
    // A header written on Windows ends in two characters.
    if (header[0].endsWith('\r') && body.length === count * bytesEach + 1) body = body.subarray(1);
  };

  if ('fF'.includes(kind)) {
    checkBody(4);
    return { ...shape, white: 1, values: readFloats(body, width * shape.channels, height, range < 0) };
  }
  if (!(range >= 1 && range <= 65_535)) throw fileError(file, `declares values up to ${header[4]}; 65535 is the most.`);
  const wide = range > 255;
  const isText = '23'.includes(kind);
  checkBody(wide && !isText ? 2 : 1);
  const values = wide ? new Uint16Array(count) : new Uint8Array(count);
  if (isText) checkHolds(file, shape, count, readNumbers(body, values));
  else if (wide) values.forEach((_, index) => (values[index] = (body[2 * index] << 8) | body[2 * index + 1]));
  else values.set(body.subarray(0, count));
  return { ...shape, white: range, values };
}

/** PFM stores the bottom row first. */
function readFloats(body: Uint8Array, rowLength: number, height: number, littleEndian: boolean): Float32Array {
  const view = viewOf(body);
  const values = new Float32Array(rowLength * height);
  for (let row = height - 1, at = 0; row >= 0; row--) {
    for (let column = 0; column < rowLength; column++, at += 4) {
      values[row * rowLength + column] = view.getFloat32(at, littleEndian);
    }
  }
  return values;
}

/** Fills `values`, and gives how many there were. */
function readNumbers(body: Uint8Array, values: Uint8Array | Uint16Array): number {
  let count = 0;
  for (const [token] of new TextDecoder().decode(body).matchAll(/#.*|\d+/g)) {
    if (count < values.length && !token.startsWith('#')) values[count++] = Number(token);
  }
  return count;
}
