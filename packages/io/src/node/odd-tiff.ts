// libvips reads no 64-bit samples, rescales 16-bit floats, and inverts integers marked "white is zero".
// Such a TIFF is relabelled as bytes, which libvips unpacks and leaves alone.
import { halfToFloat } from '../depth/half-float';
import type { Raster } from '../images/raster';
import { firstDirectory } from '../images/tiff-directory';
import { fileError, viewOf, type InputFile } from '../input-file';
import { checkSize } from '../limits';

const [UNSIGNED, SIGNED, FLOAT] = [1, 2, 3];
const [NO_PREDICTOR, FLOAT_PREDICTOR] = [1, 3];
const [WHITE_IS_ZERO, BLACK_IS_ZERO, RGB] = [0, 1, 2];

type ReadSample = (view: DataView, at: number, little: boolean) => number;

/** By the format and the bits of a sample. */
const READERS: Partial<Record<string, ReadSample>> = {
  [`${FLOAT} 16`]: (view, at, little) => halfToFloat(view.getUint16(at, little)),
  [`${FLOAT} 64`]: (view, at, little) => view.getFloat64(at, little),
  [`${UNSIGNED} 16`]: (view, at, little) => view.getUint16(at, little),
  [`${SIGNED} 64`]: (view, at, little) => Number(view.getBigInt64(at, little)),
  [`${UNSIGNED} 64`]: (view, at, little) => Number(view.getBigUint64(at, little)),
};

/** `unpack` gives the samples of an 8-bit TIFF. Undefined if libvips can read the file as it is. */
export async function decodeOddTiff(
  file: InputFile,
  unpack: (bytes: Uint8Array) => Promise<Uint8Array>,
): Promise<Raster | undefined> {
  const { little, get } = firstDirectory(file.bytes);
  const [width, height, bits, channels, format] = (['width', 'height', 'bits', 'channels', 'format'] as const).map(get);
  const read = READERS[`${format} ${bits}`];
  if (!read || (format === UNSIGNED && bits === 16 && get('photometric') !== WHITE_IS_ZERO)) return undefined;
  checkSize(file, { width, height });
  const [size, predictor] = [bits / 8, get('predictor')];
  const isPredicted = predictor === FLOAT_PREDICTOR && get('tileWidth') === 1;
  if (![1, 3].includes(channels) || (channels > 1 && get('planar') > 1) || (predictor !== NO_PREDICTOR && !isPredicted))
    throw fileError(file, `is a ${bits}-bit TIFF in a layout that is not read. Save it as 32-bit float.`);
  const bytes = new Uint8Array(file.bytes);
  firstDirectory(bytes).set({
    width: width * size,
    tileWidth: get('tileWidth') * size,
    bits: 8,
    format: UNSIGNED,
    predictor: NO_PREDICTOR,
    photometric: channels === 1 ? BLACK_IS_ZERO : RGB,
  });

  const rowLength = width * channels;
  const packed = await unpack(bytes);
  if (isPredicted) undoFloatPredictor(packed, rowLength, size, channels);
  const view = viewOf(packed);
  const values = new (format === FLOAT ? Float32Array : Int32Array)(rowLength * height);
  for (let at = 0; at < values.length; at++) values[at] = read(view, at * size, little && !isPredicted);
  return { width, height, channels, values };
}

/** Each row holds its numbers' highest bytes, then the next, each as its difference from the pixel before. */
function undoFloatPredictor(bytes: Uint8Array, rowLength: number, size: number, channels: number): void {
  for (let start = 0; start < bytes.length; start += rowLength * size) {
    const row = new Uint8Array(bytes.subarray(start, start + rowLength * size));
    for (let at = channels; at < row.length; at++) row[at] += row[at - channels];
    row.forEach((byte, at) => (bytes[start + (at % rowLength) * size + Math.floor(at / rowLength)] = byte));
  }
}
