import * as z from 'zod';
import { decodeIds } from '../images/ids';
import { damagedError, fileError, type Named } from '../input-file';
import { checkSize } from '../limits';
import {
  coordinate,
  declaredSize,
  parseWith,
  type AnnotatedImage,
  type AnnotatedObject,
  type Annotations,
} from './annotations';
import { folderOf, stemOf } from './pairing/names';
import { circle, rectangle, stroke, type Shape } from './shapes';

/** Pixels. labelme's own converter draws lines and points this wide. */
const PEN_RADIUS = 5;
const IGNORED = '__ignore__';

/** The last two are X-AnyLabeling's. */
const OUTLINES = ['polygon', 'rectangle', 'oriented_rectangle', 'rotation', 'quadrilateral'];

const labelmeShape = z.object({
  label: z.string().trim().min(1),
  points: z.array(z.tuple([coordinate, coordinate])),
  shape_type: z.string().nullish(),
  group_id: z.union([z.number(), z.string()]).nullish(),
  mask: z.string().nullish(),
});

const labelmeFile = z.object({
  imagePath: z.string().nullish(),
  imageData: z.string().nullish(),
  imageWidth: z.int().nullish(),
  imageHeight: z.int().nullish(),
  shapes: z.array(labelmeShape),
});

/** One image's shapes. Those that share a label and a group are one object; lines and points serve as scribbles. */
export async function parseLabelme(file: Named, content: unknown): Promise<Annotations> {
  const { imagePath, imageData, imageWidth, imageHeight, shapes } = parseWith(labelmeFile, content, file, 'labelme');
  const size = declaredSize(imageWidth, imageHeight);
  if (size) checkSize(file, size);
  const objects: AnnotatedObject[] = [];
  const warnings: string[] = [];
  for (const [index, shape] of shapes.entries()) {
    const { label, group_id: group } = shape;
    const parts = shape.points.length > 0 ? await partsOf(shape, file) : [];
    if (parts.length === 0) warnings.push(`${file.name}: left out shapes[${index}], a "${label}" with too few points.`);
    const className = label === IGNORED ? undefined : label;
    objects.push({ className, shapes: parts, group: (group ?? '') === '' ? undefined : `${group} ${label}` });
  }
  const paths = pathsOf(file.name.replaceAll('\\', '/'), imagePath?.replaceAll('\\', '/') ?? '');
  return imageOf({ name: file.name, paths, size, upright: true, embedded: Boolean(imageData) }, objects, warnings);
}

/** Apart from the parser, so that `objects` keeps no hold on the file's picture. */
function imageOf(image: AnnotatedImage, objects: readonly AnnotatedObject[], warnings: string[]): Annotations {
  const names = new Set(objects.flatMap(({ className }) => className ?? []));
  return {
    images: [{ ...image, objects: () => objects }],
    categories: [...names].map((name) => ({ name, used: true })),
    warnings,
  };
}

/** labelme names its file after the image, so another name means that one of them was renamed. */
function pathsOf(fileName: string, imagePath: string): string[] {
  if (stemOf(fileName) === stemOf(imagePath)) return [imagePath];
  const renamed = folderOf(imagePath) + stemOf(fileName) + (/\.\w+$/.exec(imagePath)?.[0] ?? '.png');
  return [imagePath || renamed, renamed];
}

async function partsOf(
  { shape_type: type, points, mask }: z.output<typeof labelmeShape>,
  file: Named,
): Promise<Shape[]> {
  const [first, second] = points;
  switch (type) {
    case 'line':
    case 'linestrip':
      return stroke(points, PEN_RADIUS);
    case 'point':
    case 'points':
      return points.map((point) => circle(point, PEN_RADIUS));
    case 'mask':
      if (!mask) throw fileError(file, 'has a shape of type "mask" with no mask.');
      return [
        { ...(await decodeIds({ name: `${file.name}: a mask`, bytes: decodeBase64(mask, file) })), corner: first },
      ];
    case 'circle':
      return points.length === 2 ? [circle(first, Math.hypot(second[0] - first[0], second[1] - first[1]))] : [];
    default:
      if (!OUTLINES.includes(type ?? 'polygon'))
        throw fileError(file, `has a shape of type "${type}", which is no area. Draw it as a polygon.`);
      if (type === 'rectangle' && points.length === 2) return [rectangle(first, second)];
      return points.length >= 3 ? [{ polygon: points }] : [];
  }
}

function decodeBase64(text: string, file: Named): Uint8Array {
  try {
    return Uint8Array.from(atob(text), (character) => character.charCodeAt(0));
  } catch (error) {
    throw damagedError(file, 'labelme', error);
  }
}
