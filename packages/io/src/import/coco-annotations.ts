import { once, type Size } from '@depthcut/core/internal';
import { sameSize } from '@depthcut/geometry/internal';
import * as z from 'zod';
import { fileError, type Named } from '../input-file';
import { countsOf, fillsImage, RLE } from '../outputs/rle';
import { coordinate, parseWith } from './annotations';
import { NumberStore } from './number-store';
import { rectangle, type Point, type Shape } from './shapes';

/** Six times as many as COCO's own training set has. */
const MAX_ANNOTATIONS = 5_000_000;

export const identifier = z.union([z.number(), z.string()]).transform(String);
export const flag = z.union([z.number(), z.boolean()]).transform(Boolean);
const polygon = z.array(coordinate);

const annotation = z.object({
  image_id: identifier,
  category_id: identifier,
  segmentation: z.union([z.array(polygon), RLE, polygon.transform((only) => [only])]).nullish(),
  bbox: polygon.optional().catch(undefined),
  iscrowd: flag.nullish(),
  attributes: z.object({ occluded: z.boolean() }).optional().catch(undefined),
});

export interface CocoEntry {
  /** Its place in the file's list. */
  readonly index: number;
  readonly category: string;
  readonly crowd: boolean;
  readonly kind: 'polygons' | 'mask' | 'box';
  /** Compressed RLE, or an address in the store. Each polygon there follows the count of its coordinates. */
  readonly outline: string | number;
  /** Of a mask. */
  readonly size?: Size;
}

/** A COCO file's annotations, checked as they come and kept compactly until their image is painted. */
export class CocoAnnotations {
  count = 0;
  /** CVAT gives every annotation the attribute `occluded`. */
  isFromCvat = false;
  largestCoordinate = -Infinity;
  readonly ofImage = new Map<string, CocoEntry[]>();
  private readonly store = new NumberStore();
  private lastSize: Size = { width: 0, height: 0 };

  constructor(private readonly file: Named) {}

  push(content: unknown): void {
    const index = this.count++;
    if (index === MAX_ANNOTATIONS)
      throw fileError(this.file, 'holds more than 5,000,000 annotations. Export the images in parts.');
    const given = parseWith(annotation, content, this.file, 'COCO', ['annotations', index]);
    const { image_id: image, segmentation, bbox = [] } = given;
    this.isFromCvat ||= given.attributes !== undefined;
    const isMask = segmentation && !Array.isArray(segmentation);
    const polygons = isMask ? undefined : this.addPolygons(segmentation ?? [], index);
    const entry: CocoEntry = {
      index,
      category: given.category_id,
      crowd: given.iscrowd ?? false,
      kind: isMask ? 'mask' : polygons === undefined ? 'box' : 'polygons',
      outline: isMask ? this.addMask(segmentation, index) : (polygons ?? this.store.add(bbox)),
      size: isMask ? this.lastSize : undefined,
    };
    once(this.ofImage, image, () => []).push(entry);
  }

  shapesOf({ kind, outline }: CocoEntry): Shape[] {
    if (typeof outline === 'string') return [{ counts: countsOf({ counts: outline, size: [0, 0] }) }];
    const numbers = this.store.get(outline);
    if (kind === 'mask') return [{ counts: numbers }];
    const [x, y, width, height] = numbers;
    if (kind === 'box') return numbers.length === 4 ? [rectangle([x, y], [x + width, y + height])] : [];
    const shapes: Shape[] = [];
    for (let at = 0; at < numbers.length; at += 1 + numbers[at]) {
      const corner = (_: unknown, place: number): Point => [numbers[at + 1 + 2 * place], numbers[at + 2 + 2 * place]];
      shapes.push({ polygon: Array.from({ length: numbers[at] / 2 }, corner) });
    }
    return shapes;
  }

  error(index: number, cause: string): Error {
    return fileError(this.file, `annotations[${index}] ${cause}`);
  }

  private addPolygons(polygons: readonly number[][], index: number): number | undefined {
    const numbers: number[] = [];
    for (const list of polygons) {
      if (list.length % 2 === 1) throw this.error(index, 'has a polygon with an odd count of coordinates.');
      if (list.length < 6) continue;
      numbers.push(list.length);
      for (const value of list) {
        numbers.push(value);
        this.largestCoordinate = Math.max(this.largestCoordinate, value);
      }
    }
    return numbers.length > 0 ? this.store.add(numbers) : undefined;
  }

  private addMask(mask: z.output<typeof RLE>, index: number): string | number {
    const [height, width] = mask.size;
    const counts = countsOf(mask);
    if (!fillsImage(counts, { width, height }))
      throw this.error(index, 'has a mask whose runs do not add up to its size.');
    if (!sameSize(this.lastSize, { width, height })) this.lastSize = { width, height };
    return typeof mask.counts === 'string' ? mask.counts : this.store.add(counts);
  }
}
