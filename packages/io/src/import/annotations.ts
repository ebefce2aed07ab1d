import type { Size } from '@depthcut/core';
import { sameSize, turnSize } from '@depthcut/geometry';
import * as z from 'zod';
import { connectedAreas } from '../dataset/areas';
import { MAX_ID } from '../dataset/classes';
import type { ColorImage } from '../images/color';
import { fileError, type InputFile } from '../input-file';
import { forEachPixel, type Shape } from './shapes';

export interface AnnotatedObject {
  /** Absent for an area that is to be left out. */
  readonly className?: string;
  readonly shapes: readonly Shape[];
  /** Many objects of one class, not told apart. */
  readonly crowd?: boolean;
}

export interface AnnotatedImage extends Size {
  /** The annotation file. */
  readonly name: string;
  /** As that file gives it, with forward slashes. */
  readonly path: string;
  /** Known to have been drawn on the image as its EXIF orientation shows it. */
  readonly upright?: boolean;
  /** Later ones lie on top. */
  readonly objects: readonly AnnotatedObject[];
}

export interface Annotations {
  readonly images: readonly AnnotatedImage[];
  /** All the classes, with the ids that the file gives them, if it does. */
  readonly categories: readonly { readonly name: string; readonly id?: number; readonly object?: boolean }[];
  readonly warnings: readonly string[];
}

/** Far outside any image, yet small enough to compute with. */
export const coordinate = z.number().min(-1e6).max(1e6);

/** The content as the schema reads it, or an error that shows the first place where it does not fit. */
export function parseWith<Schema extends z.ZodType>(
  schema: Schema,
  content: unknown,
  file: InputFile,
  format: string,
): z.output<Schema> {
  const result = schema.safeParse(content);
  if (result.success) return result.data;
  const [{ path, message }] = result.error.issues;
  throw fileError(file, `is not valid ${format}: ${z.core.toDotPath(path)}: ${message}.`);
}

/**
 * Paints the objects in order. `background` is the stored id of the pixels that none covers, or 0 to leave them
 * unlabelled; each of its connected areas becomes an instance, as a wall is.
 */
export function paintAnnotations(
  image: AnnotatedImage,
  storedIdOf: (className: string) => number,
  background: number,
): { labels: Uint16Array; instances: Uint16Array } {
  const { width, height } = image;
  const labels = new Uint16Array(width * height).fill(background);
  const instances = new Uint16Array(width * height);
  const bare = new Uint16Array(width * height).fill(background);
  let count = 0;
  for (const { className, shapes, crowd } of image.objects) {
    const id = className === undefined ? 0 : storedIdOf(className);
    const instance = id === 0 || crowd ? 0 : ++count;
    for (const shape of shapes) {
      forEachPixel(shape, image, (pixel) => {
        labels[pixel] = id;
        instances[pixel] = instance;
        bare[pixel] = 0;
      });
    }
  }
  if (count > MAX_ID) throw fileError(image, `gives ${image.path} more than ${MAX_ID} objects.`);
  connectedAreas({ width, height, ids: bare }).forEach((area, pixel) => {
    if (area > 0 && count + area <= MAX_ID) instances[pixel] = count + area;
  });
  return { labels, instances };
}

const TURNS_OF_ORIENTATION: Record<number, number | undefined> = { 1: 0, 6: 1, 3: 2, 8: 3 };

/** The clockwise quarter turns from a picture as stored to the picture that was annotated. */
export function turnsOfAnnotation(image: AnnotatedImage, picture: ColorImage): number {
  const { orientation = 1 } = picture;
  const turns = TURNS_OF_ORIENTATION[orientation];
  if (turns === 0 || orientation === 0) return 0;
  if (turns !== undefined) {
    const shown = turnSize(picture, turns);
    if (!sameSize(shown, picture)) return sameSize(shown, image) ? turns : 0;
    if (image.upright) return turns;
  }
  throw fileError(
    image,
    `annotates ${image.path}, which has EXIF orientation ${orientation}, and does not show whether that was applied. Remove the orientation from the image.`,
  );
}
