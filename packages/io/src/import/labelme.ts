import * as z from 'zod';
import { decodeIds } from '../images/ids';
import { damagedError, fileError, type InputFile } from '../input-file';
import { checkSize } from '../limits';
import { coordinate, parseWith, type Annotations } from './annotations';
import { circle, rectangle, stroke, type Shape } from './shapes';

/** Pixels. labelme's own converter draws lines and points this wide. */
const PEN_RADIUS = 5;
const IGNORED = '__ignore__';

const labelmeShape = z.object({
  label: z.string().trim().min(1),
  points: z.array(z.tuple([coordinate, coordinate])).min(1),
  shape_type: z.enum(['polygon', 'rectangle', 'circle', 'line', 'linestrip', 'point', 'points', 'mask']).nullish(),
  group_id: z.number().nullish(),
  mask: z.string().nullish(),
});

const labelmeFile = z.object({
  imagePath: z.string(),
  imageWidth: z.int(),
  imageHeight: z.int(),
  shapes: z.array(labelmeShape),
});

/** One image's shapes. Those that share a label and a group are one object; lines and points serve as scribbles. */
export async function parseLabelme(file: InputFile, content: unknown): Promise<Annotations> {
  const {
    imagePath,
    imageWidth: width,
    imageHeight: height,
    shapes,
  } = parseWith(labelmeFile, content, file, 'labelme');
  checkSize(file, { width, height });
  const objects = new Map<string, { className?: string; shapes: Shape[] }>();
  const warnings: string[] = [];
  for (const [index, shape] of shapes.entries()) {
    const parts = await partsOf(shape, file);
    if (parts.length === 0)
      warnings.push(`${file.name}: left out shapes[${index}], a "${shape.label}" with too few points.`);
    const key = typeof shape.group_id === 'number' ? `${shape.group_id} ${shape.label}` : String(index);
    const className = shape.label === IGNORED ? undefined : shape.label;
    objects.set(key, { className, shapes: [...(objects.get(key)?.shapes ?? []), ...parts] });
  }
  return {
    images: [
      {
        name: file.name,
        path: imagePath.replaceAll('\\', '/'),
        width,
        height,
        upright: true,
        objects: [...objects.values()],
      },
    ],
    categories: shapes.filter(({ label }) => label !== IGNORED).map(({ label }) => ({ name: label })),
    warnings,
  };
}

async function partsOf(
  { shape_type: type, points, mask }: z.output<typeof labelmeShape>,
  file: InputFile,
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
      if (type === 'rectangle' && points.length === 2) return [rectangle(first, second)];
      return points.length >= 3 ? [{ polygon: points }] : [];
  }
}

function decodeBase64(text: string, file: InputFile): Uint8Array {
  try {
    return Uint8Array.from(atob(text), (character) => character.charCodeAt(0));
  } catch (error) {
    throw damagedError(file, 'labelme', error);
  }
}
