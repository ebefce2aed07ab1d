import type { Raster, Samples } from '../images/raster';
import { damagedError, fileError, type InputFile } from '../input-file';
import { checkHolds, checkSize } from '../limits';

/** An array of shape (height, width), perhaps with a last axis of channels or a first axis of one. */
export async function decodeNpy(file: InputFile): Promise<Raster> {
  const { parse } = await import('npyjs');
  let array: ReturnType<typeof parse>;
  try {
    array = parse(new Uint8Array(file.bytes).buffer);
  } catch (error) {
    if (error instanceof RangeError) throw fileError(file, 'is cut off: it ends within its header or a number.');
    throw damagedError(file, 'a little-endian npy array of numbers', error);
  }
  const { dtype, fortranOrder } = array;
  if (!/^[fiu]\d$/.test(dtype)) throw fileError(file, `holds values of type "${dtype}", not distances.`);
  const isBatchOfOne = array.shape.length > 2 && array.shape[0] === 1 && array.shape[2] !== 1;
  const [height, width, channels = 1, ...rest] = isBatchOfOne ? array.shape.slice(1) : array.shape;
  if (width === undefined || rest.length > 0 || ![1, 3].includes(channels)) {
    throw fileError(file, `has the shape (${array.shape.join(', ')}), but depth is (height, width).`);
  }
  const size = { width, height };
  checkSize(file, size);
  const data = array.data as unknown as ArrayLike<number | bigint>;
  checkHolds(file, size, width * height * channels, data.length);

  const values = createSamples(dtype, width * height * channels);
  const [rowStep, columnStep, channelStep] = fortranOrder
    ? [1, height, width * height]
    : [width * channels, channels, 1];
  for (let row = 0, index = 0; row < height; row++) {
    for (let column = 0; column < width; column++) {
      for (let channel = 0; channel < channels; channel++) {
        values[index++] = Number(data[row * rowStep + column * columnStep + channel * channelStep]);
      }
    }
  }
  return { width, height, channels, values };
}

function createSamples(dtype: string, count: number): Samples {
  if (dtype.startsWith('f')) return new Float32Array(count);
  if (dtype === 'u1') return new Uint8Array(count);
  return dtype === 'u2' ? new Uint16Array(count) : new Int32Array(count);
}
