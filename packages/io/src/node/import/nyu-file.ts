import { open } from 'node:fs/promises';
import { InputError, type Size } from '@depthcut/core/internal';
import type { Dataset, Reference } from 'h5wasm';
import { asciiAt, fileError } from '../../input-file';
import { checkSize } from '../../limits';

/** `nyu_depth_v2_labeled.mat`, read a frame at a time. */
export interface NyuFile extends Size {
  readonly frameCount: number;
  /** Of the stored ids, from 1. */
  readonly classNames: readonly string[];
  has(variable: string): boolean;
  /** One frame of a variable, row by row, with the channels of a pixel side by side. */
  read(variable: string, frame: number): Float32Array;
  close(): void;
}

/** MATLAB's own header comes first. */
const HDF5_OFFSETS = [0, 512];
const HDF5_SIGNATURE = '\x89HDF';

/** Whether a `.mat` file is of version 7.3, which is HDF5. */
export async function isHdf5(path: string): Promise<boolean> {
  const handle = await open(path);
  const { buffer } = await handle.read(new Uint8Array(1024), 0, 1024, 0).finally(() => handle.close());
  return HDF5_OFFSETS.some((offset) => asciiAt(buffer, offset, HDF5_SIGNATURE.length) === HDF5_SIGNATURE);
}

export async function openNyuFile(path: string): Promise<NyuFile> {
  const { default: hdf5 } = await import('h5wasm/node');
  (await hdf5.ready).activate_throwing_error_handler();
  const guarded = <Result>(work: () => Result): Result => {
    try {
      return work();
    } catch (error) {
      if (error instanceof InputError) throw error;
      throw fileError(path, 'is cut off or damaged: HDF5 cannot read it. Download it again.');
    }
  };

  const file = guarded(() => new hdf5.File(path, 'r'));
  const has = (variable: string): boolean => file.keys().includes(variable);
  const dataset = (variable: string): Dataset => {
    if (!has(variable))
      throw fileError(
        path,
        `has no "${variable}", as nyu_depth_v2_labeled.mat does. It holds ${file.keys().join(', ')}.`,
      );
    return file.get(variable) as Dataset;
  };
  return guarded(() => {
    // MATLAB stores by columns, so HDF5 shows its axes in reverse.
    const [frameCount, channels, width, height] = dataset('images').shape ?? [];
    if (channels !== 3) throw fileError(path, 'has "images" that are not height x width x 3 x frames.');
    checkSize({ name: path }, { width, height });
    const classNames = (dataset('names').value as Reference[]).map((reference) =>
      String.fromCharCode(...((file.dereference(reference) as unknown as Dataset).value as Uint16Array)),
    );
    const read = (variable: string, frame: number): Float32Array => {
      const expected = variable === 'images' ? [frameCount, channels, width, height] : [frameCount, width, height];
      if (String(dataset(variable).shape) !== String(expected))
        throw fileError(path, `has "${variable}" of another size than its "images".`);
      return toRows(dataset(variable).slice([[frame, frame + 1]]) as ArrayLike<number>, { width, height });
    };
    return {
      width,
      height,
      frameCount,
      classNames,
      has,
      read: (...which) => guarded(() => read(...which)),
      close: () => void file.close(),
    };
  });
}

function toRows(planes: ArrayLike<number>, { width, height }: Size): Float32Array {
  const channels = planes.length / (width * height);
  const rows = new Float32Array(planes.length);
  for (let channel = 0, at = 0; channel < channels; channel++) {
    for (let column = 0; column < width; column++) {
      for (let row = 0; row < height; row++) rows[(row * width + column) * channels + channel] = planes[at++];
    }
  }
  return rows;
}
