import { InputError, type Size, type Truth } from '@depthcut/core/internal';

/** A rectangle of a frame of one given size. */
export interface Crop extends Size {
  readonly left: number;
  readonly top: number;
  readonly frame: Size;
}

/** The window that older NYU papers score: rows 46 to 470 and columns 41 to 600, counted from 1. */
export const NYU_CROP: Crop = { left: 40, top: 45, width: 560, height: 425, frame: { width: 640, height: 480 } };

export function cropPixels<Pixels extends Uint8Array | Uint16Array | Int32Array | Float32Array>(
  pixels: Pixels,
  size: Size,
  { left, top, width, height, frame }: Crop,
): Pixels {
  if (size.width !== frame.width || size.height !== frame.height) {
    throw new InputError(`The crop is for frames of ${frame.width}×${frame.height}, not ${size.width}×${size.height}.`);
  }
  const cropped = pixels.slice(0, width * height) as Pixels;
  for (let row = 0; row < height; row++) {
    const start = (top + row) * size.width + left;
    cropped.set(pixels.subarray(start, start + width), row * width);
  }
  return cropped;
}

/** Pixels of each object; entry 0 counts the pixels of none. */
export function objectSizes({ objects, objectCount }: Truth): Int32Array {
  const sizes = new Int32Array(objectCount + 1);
  for (let pixel = 0; pixel < objects.length; pixel++) sizes[objects[pixel]]++;
  return sizes;
}

/** The truth within a window. Objects that lie wholly outside it are dropped. */
export function cropTruth(whole: Truth, crop: Crop): Truth {
  const objects = cropPixels(whole.objects, whole, crop);
  let objectCount = 0;
  const renumbered = objectSizes({ ...whole, objects }).map((size, id) => (id > 0 && size > 0 ? ++objectCount : 0));
  const labels = cropPixels(whole.labels, whole, crop);
  return { width: crop.width, height: crop.height, labels, objects: objects.map((id) => renumbered[id]), objectCount };
}
