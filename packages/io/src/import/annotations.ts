import type { Size } from '@depthcut/core/internal';
import * as z from 'zod';
import { connectedAreas } from '../dataset/areas';
import { MAX_ID } from '../dataset/classes';
import { fileError, type Named } from '../input-file';
import { forEachPixel, type Shape } from './shapes';

export interface AnnotatedObject {
  /** Absent for an area that is to be left out. */
  readonly className?: string;
  readonly shapes: readonly Shape[];
  /** Many objects of one class, not told apart. */
  readonly crowd?: boolean;
  /** Parts with the same group are one object. */
  readonly group?: string;
}

export interface AnnotatedImage {
  /** The annotation file. */
  readonly name: string;
  /** As that file gives it, with forward slashes; then the path that the file's own name suggests, if it is another. */
  readonly paths: readonly string[];
  readonly size?: Size;
  /** Known to have been drawn on the image as its EXIF orientation shows it. */
  readonly upright?: boolean;
  /** The annotation file holds the picture too. */
  readonly embedded?: boolean;
  /** Made on demand; later ones lie on top. Absent if the image is listed, but was never annotated. */
  readonly objects?: () => readonly AnnotatedObject[];
}

export interface Category {
  readonly name: string;
  /** The file's own, if it gives one. */
  readonly id?: number;
  readonly object?: boolean;
  readonly used: boolean;
}

export interface Annotations {
  readonly images: readonly AnnotatedImage[];
  readonly categories: readonly Category[];
  readonly warnings: readonly string[];
}

/** Tools that never saw the image write 0 or null. */
export function declaredSize(width?: number | null, height?: number | null): Size | undefined {
  return width && height ? { width, height } : undefined;
}

/** Far outside any image, yet small enough to compute with. */
export const coordinate = z.number().min(-1e6).max(1e6);

/** The content as the schema reads it, or an error that shows the first place where it does not fit. */
export function parseWith<Schema extends z.ZodType>(
  schema: Schema,
  content: unknown,
  file: Named,
  format: string,
  within: readonly PropertyKey[] = [],
): z.output<Schema> {
  const result = schema.safeParse(content);
  if (result.success) return result.data;
  const [{ path, message }] = result.error.issues;
  throw fileError(file, `is not valid ${format}: ${z.core.toDotPath([...within, ...path])}: ${message}.`);
}

/**
 * Paints the objects in order. `background` is the stored id of the pixels that none covers, or 0 to leave them
 * unlabelled; each of its connected areas becomes an instance, as a wall is.
 */
export function paintAnnotations(
  image: AnnotatedImage,
  size: Size,
  storedIds: ReadonlyMap<string, number>,
  background: number,
): { labels: Uint16Array; instances: Uint16Array } {
  const { width, height } = size;
  const labels = new Uint16Array(width * height).fill(background);
  const instances = new Uint16Array(width * height);
  const bare = new Uint16Array(width * height).fill(background);
  const numbers = new Map<string | number, number>();
  for (const [index, { className, shapes, crowd, group = index }] of (image.objects?.() ?? []).entries()) {
    const id = className === undefined ? 0 : (storedIds.get(className) ?? 0);
    if (id > 0 && !crowd && !numbers.has(group)) numbers.set(group, numbers.size + 1);
    const instance = numbers.get(group) ?? 0;
    for (const shape of shapes) {
      forEachPixel(shape, size, (pixel) => {
        labels[pixel] = id;
        instances[pixel] = instance;
        bare[pixel] = 0;
      });
    }
  }
  const count = numbers.size;
  if (count > MAX_ID) throw fileError(image, `gives ${image.paths[0]} more than ${MAX_ID} objects.`);
  connectedAreas({ width, height, ids: bare }).forEach((area, pixel) => {
    if (area > 0 && count + area <= MAX_ID) instances[pixel] = count + area;
  });
  return { labels, instances };
}
