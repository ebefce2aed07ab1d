import { JSONParser } from '@streamparser/json';
import { damagedError, type Named } from '../input-file';
import type { Annotations } from './annotations';
import { CocoAnnotations } from './coco-annotations';
import { parseCoco } from './coco';
import { parseLabelme } from './labelme';

const LABELME_KEYS = ['shapes', 'imagePath', 'imageData', 'imageWidth', 'imageHeight'];
const COCO_LISTS = ['images', 'categories', 'annotations'];

/** A COCO or a labelme file, read piece by piece, since COCO's can be very large. Undefined for JSON of another kind. */
export async function parseAnnotations(
  file: Named,
  chunks: AsyncIterable<Uint8Array> | Iterable<Uint8Array>,
): Promise<Annotations | undefined> {
  const labelme: Record<string, unknown> = {};
  const coco = { images: [] as unknown[], categories: [] as unknown[], annotations: new CocoAnnotations(file) };
  const paths = [...LABELME_KEYS.map((key) => `$.${key}`), ...COCO_LISTS.map((list) => `$.${list}.*`)];
  const parser = new JSONParser({ paths, keepStack: false });
  parser.onValue = ({ value, key, stack }) => {
    if (stack.length === 1) labelme[String(key)] = value;
    else coco[stack[1].key as keyof typeof coco].push(value);
  };
  let isEmpty = true;
  try {
    for await (const chunk of chunks) {
      isEmpty &&= chunk.length === 0;
      parser.write(chunk);
    }
    if (isEmpty) throw new Error('it is empty');
    if (!parser.isEnded) parser.end();
  } catch (error) {
    throw damagedError(file, 'JSON', error);
  }
  if ('shapes' in labelme) return parseLabelme(file, labelme);
  const isCoco = coco.annotations.count > 0 || (coco.images.length > 0 && coco.categories.length > 0);
  return isCoco ? parseCoco(file, coco) : undefined;
}
