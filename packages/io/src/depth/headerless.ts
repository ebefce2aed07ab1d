// Depth with no header, as RealSense's Viewer and rs-convert save it.
import type { Size } from '@depthcut/core/internal';
import type { Raster } from '../images/raster';
import { asciiAt, decodeText, fileError, type InputFile } from '../input-file';
import { checkSize, MAX_SIDE, sizeText } from '../limits';

/** Little-endian 16-bit integers or floats, of the size that the camera or the colour image gives. */
export function decodeRaw(file: InputFile, size: Size): Raster {
  const { width, height } = size;
  checkSize(file, size);
  const Values = rawTypeOf(file, size);
  if (Values) return { width, height, channels: 1, values: new Values(new Uint8Array(file.bytes).buffer) };
  throw fileError(
    file,
    `has ${file.bytes.length} bytes, but raw 16-bit depth of ${sizeText(size)} pixels takes ${2 * width * height}. ` +
      'Save depth aligned to the colour, or give "depthCamera", with its size, and "depthToColor" in a camera file.',
  );
}

export function rawTypeOf(
  { bytes }: InputFile,
  { width, height }: Size,
): Uint16ArrayConstructor | Float32ArrayConstructor | undefined {
  return [Uint16Array, Float32Array].find((type) => type.BYTES_PER_ELEMENT * width * height === bytes.length);
}

export function looksLikeTable({ bytes }: InputFile): boolean {
  return /^(\xef\xbb\xbf)?(?=[^]*\d[,;\s])([-+\d.,;\s"e]|nan|inf(inity)?)*[naifty]{0,7}$/i.test(asciiAt(bytes, 0, 256));
}

/** A line of numbers for each row. They are floats if any has a fraction or an exponent. */
export function decodeTable(file: InputFile): Raster {
  const text = decodeText(file);
  const delimiter = [';', ','].find((mark) => text.includes(mark)) ?? /\s+/;
  const cellsOf = (line: string): string[] =>
    line
      .replaceAll('"', '')
      .trim()
      .replace(/[,;]$/, '')
      .split(delimiter, MAX_SIDE + 2);
  const lines = text.trimEnd().split(/\r\n?|\n/, MAX_SIDE + 2);
  // pandas numbers the columns in a first line, and by default the rows in a first column.
  const heading = cellsOf(lines[0]);
  const left = Number(heading[0] === '');
  const top = Number(heading.length > 2 && heading.slice(left).every((cell, column) => cell === String(column)));
  const [width, height] = [heading.length - (top && left), lines.length - top];
  checkSize(file, { width, height });

  const values = new Float32Array(width * height);
  let hasFractions = false;
  for (let row = 0; row < height; row++) {
    const cells = cellsOf(lines[top + row]).slice(top && left);
    if (cells.length !== width)
      throw fileError(file, `line ${top + row + 1} has ${cells.length} numbers, but the first has ${width}.`);
    hasFractions ||= cells.some((cell) => /[.,e]/i.test(cell));
    cells.forEach((cell, column) => {
      const value = Number(cell.replace(',', '.'));
      if (Number.isNaN(value) && !/^\s*[-+]?(nan|inf)/i.test(cell))
        throw fileError(file, `line ${top + row + 1} has "${cell.slice(0, 20)}", which is not a number.`);
      values[row * width + column] = value;
    });
  }
  return { width, height, channels: 1, values: hasFractions ? values : Int32Array.from(values) };
}
