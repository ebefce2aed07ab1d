// Class ids in an output folder, whichever tool wrote them.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import type { ClassList, Size } from '@depthcut/core/internal';
import { matchClasses, type ClassTable, type SavedClasses } from '../dataset/classes';
import { fileError } from '../input-file';
import { outputPath } from '../outputs/layout';
import { readClasses } from './dataset';
import { checkSameSize } from '../dataset/dataset';
import { readIds } from './file-reader';

/** Classes are matched by name. With no list beside the results, or a copy of the dataset's, they hold its class ids. */
export async function readSavedClasses(
  folder: string,
  dataset: Pick<ClassTable, 'classes'> & Partial<ClassTable>,
): Promise<SavedClasses> {
  const path = join(folder, 'classes.csv');
  const own = existsSync(path) ? await readClasses(path) : undefined;
  const listed = own?.classes ?? dataset.classes;
  const matches = matchClasses(listed, dataset.classes);
  if (own && !isDeepStrictEqual(own.classOfStored, dataset.classOfStored))
    return { classes: listed, datasetIds: own.classOfStored.map((id) => matches[id] ?? -1) };
  const known = new Set([0, ...listed.map(({ id }) => id)]);
  return { classes: own?.classes, datasetIds: Array.from(matches, (match, id) => (known.has(id) ? match : -1)) };
}

/** `path` is the file that holds the id. */
export function toDatasetId(id: number, { datasetIds }: SavedClasses, path: string): number {
  if (datasetIds[id] >= 0) return datasetIds[id];
  throw fileError(
    path,
    `holds id ${id}, which is not a class. Predictions hold the ids of the classes.csv beside them, ` +
      "else those of the dataset's class list, and 0 for none.",
  );
}

/** `folder/labels/NAME.png`, in the ids of `classes`. `size` is the truth's; `saved` spares reading the list anew. */
export async function readPrediction(
  folder: string,
  name: string,
  size: Size,
  classes: ClassList,
  saved?: SavedClasses,
): Promise<Uint16Array> {
  const path = join(folder, outputPath('labels', name));
  const image = await readIds(path);
  checkSameSize(path, image, 'its truth', size);
  const meaning = saved ?? (await readSavedClasses(folder, { classes }));
  return image.ids.map((id) => toDatasetId(id, meaning, path));
}
