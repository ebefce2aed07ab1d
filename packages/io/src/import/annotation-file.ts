import { fileError, parseJson, type InputFile } from '../input-file';
import type { Annotations } from './annotations';
import { parseCoco } from './coco';
import { parseLabelme } from './labelme';

/** A COCO or a labelme file; undefined for JSON of another kind. */
export async function parseAnnotations(file: InputFile): Promise<Annotations | undefined> {
  const content = parseJson(file);
  if (typeof content !== 'object' || !content) throw fileError(file, 'is neither COCO nor labelme JSON.');
  if ('shapes' in content) return parseLabelme(file, content);
  return 'annotations' in content ? parseCoco(file, content) : undefined;
}
