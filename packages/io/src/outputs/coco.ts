import type { ClassList, Size } from '@depthcut/core';
import { encodeText, joinBytes } from '../input-file';
import { encodeRecords } from './json';
import { traceOutlines } from './polygons';
import { measureMask, type Rle } from './rle';

export interface CocoObject {
  readonly classId: number;
  readonly mask: Rle;
  readonly score?: number;
  /** Pixels of a class that belong to no single object. */
  readonly crowd?: boolean;
}

export interface CocoImage extends Size {
  readonly fileName: string;
  readonly objects: readonly CocoObject[];
}

export interface CocoFile {
  readonly bytes: Uint8Array;
  readonly annotations: number;
  readonly warnings: readonly string[];
}

/** COCO's instance format, with images numbered from 1 in order. Masks are exact RLE unless `polygons` is set. */
export function encodeCoco(images: readonly CocoImage[], classes: ClassList, { polygons = false } = {}): CocoFile {
  const lost = { objects: 0, pixels: 0 };
  const outline = (mask: Rle): number[][] => {
    const traced = traceOutlines(mask);
    lost.objects += Number(traced.filledPixels > 0);
    lost.pixels += traced.filledPixels;
    return traced.polygons;
  };
  const annotations = images
    .flatMap(({ objects }, index) =>
      objects.map((object) => ({ ...object, ...measureMask(object.mask), image: index + 1 })),
    )
    .filter(({ area }) => area > 0)
    .map(({ image, classId, crowd = false, score, area, bounds, mask }, index) => ({
      id: index + 1,
      image_id: image,
      category_id: classId,
      iscrowd: Number(crowd),
      score,
      area,
      bbox: bounds,
      segmentation: polygons && !crowd ? outline(mask) : mask,
    }));
  const bytes = joinBytes([
    encodeText('{"info":{"description":"Written by depthcut"},\n"images":'),
    encodeRecords(
      images.map(({ fileName, width, height }, index) => ({ id: index + 1, file_name: fileName, width, height })),
    ),
    encodeText(',"categories":'),
    encodeRecords(classes.map(({ id, name, object }) => ({ id, name, isthing: Number(object) }))),
    encodeText(',"annotations":'),
    encodeRecords(annotations),
    encodeText('}\n'),
  ]);
  const warning = `Polygons cannot have holes: ${lost.pixels} pixels of holes were filled, in ${lost.objects} of ${annotations.length} masks. RLE is exact.`;
  return { bytes, annotations: annotations.length, warnings: lost.objects > 0 ? [warning] : [] };
}
