import type { Raster, Samples } from '../images/raster';
import { damagedError, fileError, type InputFile } from '../input-file';
import { checkHolds, checkSize } from '../limits';

/** An array of shape (height, width), perhaps with a last or first axis of channels, and perhaps in a batch of one. */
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
  if (!/^[fiu]\d$/.test(dtype)) throw fileError(file, `holds values of type "${dtype}", not numbers.`);
  const shape = array.shape.length === 4 && array.shape[0] === 1 ? array.shape.slice(1) : array.shape;
  const isChannels = (axis?: number): boolean => [1, 3, 4].includes(axis ?? 1);
  const planar = shape.length === 3 && !isChannels(shape[2]) && isChannels(shape[0]);
  const inOrder = <Value>(axes: Value[]): Value[] => (planar ? [axes[1], axes[2], axes[0]] : axes);
  const [height, width, channels = 1, ...rest] = inOrder(shape);
  if (width === undefined || rest.length > 0 || !isChannels(channels)) {
    throw fileError(
      file,
      `has the shape (${array.shape.join(', ')}), but an image is (height, width), or that with 3 channels.`,
    );
  }
  const size = { width, height };
  checkSize(file, size);
  const data = array.data as unknown as ArrayLike<number | bigint>;
  checkHolds(file, size, width * height * channels, data.length);

  const values = createSamples(dtype, width * height * channels);
  const steps = shape.map((_, axis) =>
    (fortranOrder ? shape.slice(0, axis) : shape.slice(axis + 1)).reduce((product, length) => product * length, 1),
  );
  const [rowStep, columnStep, channelStep = 0] = inOrder(steps);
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
  if (dtype === 'u4') return new Uint32Array(count);
  return dtype === 'u2' ? new Uint16Array(count) : new Int32Array(count);
}
