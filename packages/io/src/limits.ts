import { DepthcutError, InputError, type Size } from '@depthcut/core/internal';
import { fileError, type InputFile, type Named } from './input-file';

/** Takes in 4K video and the 4032x3024 of phone cameras. */
export const MAX_PIXELS = 4096 * 4096;
export const MAX_SIDE = 16_384;
/** Deflate cannot shrink anything by more than this factor. */
export const MAX_DEFLATE_RATIO = 1032;
/** A point with its colour and normal. */
const UNPACKED_PIXEL_BYTES = 32;

export function sizeText({ width, height }: Size): string {
  return `${width}x${height}`;
}

/** Whether one is the other scaled, give or take the rounding of the smaller one's sides. */
export function sameShape(first: Size, second: Size): boolean {
  const [small, large] = first.width <= second.width ? [first, second] : [second, first];
  const mismatch = Math.abs(small.height * large.width - small.width * large.height);
  return mismatch < Math.max(large.width, large.height, 0.005 * small.width * large.height);
}

let threadPixels = MAX_PIXELS;

/** A file is readable, but not under `limitPixels`. */
export class PixelLimitError extends DepthcutError {}

/** Keeps this thread from decoding anything with more pixels, whatever its format, and so bounds its memory. */
export function limitPixels(most: number): void {
  threadPixels = most;
}

/** Called on a header's size, before any memory is taken for the pixels. */
export function checkSize(file: Named, size: Size): void {
  const { width, height } = size;
  if (![width, height].every((side) => Number.isInteger(side) && side >= 1)) {
    throw fileError(file, `declares a size of ${sizeText(size)}, which holds no pixels.`);
  }
  if (width * height > MAX_PIXELS || Math.max(width, height) > MAX_SIDE) {
    throw fileError(
      file,
      `is ${sizeText(size)}, above the limit of 4096x4096 pixels in all and ${MAX_SIDE} a side. Scale it down first.`,
    );
  }
  if (width * height > threadPixels) {
    throw new PixelLimitError(
      `${file.name}: is ${sizeText(size)}, above the limit of ${threadPixels} pixels. Scale it down.`,
    );
  }
}

/** For a format that unpacks all its fields at once, wanted or not. */
export function checkUnpacked(file: Named, bytes: number): void {
  const complaint = (pixels: number): string =>
    `${file.name}: unpacks to more than ${(UNPACKED_PIXEL_BYTES * pixels) / 2 ** 20} MiB. Save it with fewer fields or pixels.`;
  if (bytes > UNPACKED_PIXEL_BYTES * MAX_PIXELS) throw new InputError(complaint(MAX_PIXELS));
  if (bytes > UNPACKED_PIXEL_BYTES * threadPixels) throw new PixelLimitError(complaint(threadPixels));
}

export function checkHolds(file: InputFile, size: Size, needed: number, held: number): void {
  if (needed > held) {
    throw fileError(file, `is cut off: it declares ${sizeText(size)} pixels, but holds too little data for them.`);
  }
}
