import type { Size } from '@depthcut/core';
import * as z from 'zod';
import { fileError, type InputFile } from '../input-file';
import { checkSize, sizeText } from '../limits';
import { countsOf } from '../outputs/rle';
import { coordinate, parseWith, type AnnotatedObject, type Annotations } from './annotations';
import type { Point, Shape } from './shapes';

const identifier = z.union([z.number(), z.string()]).transform(String);
const flag = z.union([z.number(), z.boolean()]).transform(Boolean);
const rle = z.object({ size: z.tuple([z.int(), z.int()]), counts: z.union([z.string(), z.array(z.int())]) });
const segmentation = z.union([z.array(z.array(coordinate)), rle]);

const cocoFile = z.object({
  images: z.array(z.object({ id: identifier, file_name: z.string(), width: z.int(), height: z.int() })),
  categories: z.array(z.object({ id: identifier, name: z.string().trim().min(1), isthing: flag.optional() })),
  annotations: z.array(
    z.object({
      image_id: identifier,
      category_id: identifier,
      segmentation: segmentation.nullish(),
      area: z.number().nullish(),
      iscrowd: flag.optional(),
    }),
  ),
});

/** Instance annotations as polygons or as RLE in either encoding. Where they overlap, the smaller lies on top. */
export function parseCoco(file: InputFile, content: unknown): Annotations {
  const coco = parseWith(cocoFile, content, file, 'COCO');
  const names = new Map(coco.categories.map(({ id, name }) => [id, name]));
  const images = new Map(
    coco.images.map(({ id, file_name: path, width, height }) => {
      checkSize({ name: `${file.name}: ${path}` }, { width, height });
      return [
        id,
        { name: file.name, path: path.replaceAll('\\', '/'), width, height, objects: [] as AnnotatedObject[] },
      ];
    }),
  );

  let withoutOutline = 0;
  const largestFirst = [...coco.annotations.entries()].sort(
    ([, first], [, second]) => (second.area ?? 0) - (first.area ?? 0),
  );
  for (const [index, annotation] of largestFirst) {
    const error = (cause: string): Error => fileError(file, `annotations[${index}] ${cause}`);
    const [image, className] = [images.get(annotation.image_id), names.get(annotation.category_id)];
    if (!image) throw error(`belongs to image ${annotation.image_id}, which is not listed.`);
    if (!className) throw error(`has category ${annotation.category_id}, which is not listed.`);
    const shapes = shapesOf(annotation.segmentation ?? [], image, error);
    if (shapes.length > 0) image.objects.push({ className, shapes, crowd: annotation.iscrowd });
    else withoutOutline++;
  }
  if (withoutOutline > 0 && withoutOutline === coco.annotations.length)
    throw fileError(file, 'holds only boxes. Labels need masks or polygons.');
  return {
    images: [...images.values()],
    categories: coco.categories.map(({ id, name, isthing }) => ({ id: Number(id), name, object: isthing })),
    warnings:
      withoutOutline > 0
        ? [`${file.name}: left out ${withoutOutline} annotations with no mask and no polygon of three points.`]
        : [],
  };
}

function shapesOf(given: z.output<typeof segmentation>, image: Size, error: (cause: string) => Error): Shape[] {
  if (Array.isArray(given)) {
    if (given.some((list) => list.length % 2 === 1)) throw error('has a polygon with an odd count of coordinates.');
    const polygons = given.map((list) =>
      Array.from({ length: list.length / 2 }, (_, corner): Point => [list[2 * corner], list[2 * corner + 1]]),
    );
    return polygons.filter((polygon) => polygon.length >= 3).map((polygon) => ({ polygon }));
  }
  const [height, width] = given.size;
  if (width !== image.width || height !== image.height) {
    throw error(
      `has a mask of ${sizeText({ width, height })} (its "size" is [height, width]) on an image of ${sizeText(image)}.`,
    );
  }
  const counts = countsOf(given);
  if (counts.some((count) => count < 0) || counts.reduce((sum, count) => sum + count, 0) !== width * height) {
    throw error('has a mask whose runs do not add up to its size.');
  }
  return [{ counts }];
}
