import { joinArrays, type ClassList, type Size } from '@depthcut/core/internal';
import { encodeText } from '../input-file';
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
}

/** COCO's instance format, with images numbered from 1 in order. Masks are RLE unless `polygons` is set. */
export function encodeCoco(images: readonly CocoImage[], classes: ClassList, { polygons = false } = {}): CocoFile {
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
      segmentation: polygons && !crowd ? traceOutlines(mask) : mask,
    }));
  const bytes = joinArrays(Uint8Array, [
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
  return { bytes, annotations: annotations.length };
}
