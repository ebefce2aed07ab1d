import { existsSync, readdirSync, statSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { turnImage, turnSize } from '@depthcut/geometry';
import { encodeClasses, type ClassTable } from '../../dataset/classes';
import { decodeColor } from '../../images/color';
import { parseAnnotations } from '../../import/annotation-file';
import { paintAnnotations, turnsOfAnnotation, type AnnotatedImage, type Annotations } from '../../import/annotations';
import { addBackground, BACKGROUND, createClasses, storedIdOf } from '../../import/class-plan';
import { fileError } from '../../input-file';
import { encodeIds, encodeLabels } from '../../outputs/images';
import { outputPath } from '../../outputs/layout';
import { filesByName, readClasses } from '../dataset';
import { frameName, readInputFile } from '../files';
import { writeUserFiles } from '../output-folder';
import { noteProblem } from '../problems';
import { checkSameSize } from '../read-truth';
import { sharpCodecs } from '../sharp-codecs';
import type { ImportOptions, ImportSummary } from './import-job';

/** All annotations in these files and folders, as one. Other JSON in a folder, such as a camera, is passed over. */
export async function readAnnotations(sources: readonly string[], problems: string[]): Promise<Annotations> {
  const found: (Annotations | undefined)[] = [];
  const read = async (path: string): Promise<Annotations | undefined> => parseAnnotations(await readInputFile(path));
  for (const source of sources) {
    if (statSync(source).isDirectory()) {
      const files = readdirSync(source).filter((entry) => /^[^.].*\.json$/i.test(entry));
      for (const entry of files.sort()) found.push(await noteProblem(problems, () => read(join(source, entry))));
    } else {
      found.push(await read(source));
      if (!found.at(-1))
        throw fileError({ name: source }, 'is neither COCO nor labelme: it has no "annotations" and no "shapes".');
    }
  }
  return {
    images: found.flatMap((file) => file?.images ?? []),
    categories: found.flatMap((file) => file?.categories ?? []),
    warnings: found.flatMap((file) => file?.warnings ?? []),
  };
}

/** Where an annotated image lies: as its annotation file says, beside that file, or in an `images` folder there. */
export function imageFileOf({ name, path }: AnnotatedImage): string | undefined {
  const places = [path, basename(path), join('images', path), join('..', 'images', path)];
  return places.map((place) => resolve(dirname(name), place)).find((place) => existsSync(place));
}

/** The one class list of the dataset: its own, else the given one, else a new one. Every annotated class must be in it. */
export async function planClasses(
  { categories, images }: Annotations,
  options: ImportOptions,
): Promise<{ table: ClassTable; bytes?: Uint8Array }> {
  const withBackground = options.unlabelled !== 'ignore';
  const own = join(options.folder, 'classes.csv');
  const isOwn = existsSync(own) && resolve(options.classes ?? own) === resolve(own);
  const given = isOwn ? own : options.classes;
  let table = given === undefined ? createClasses(categories, withBackground) : await readClasses(given);
  if (withBackground && !isOwn) table = addBackground(table);
  const used = new Set(images.flatMap(({ objects }) => objects.flatMap(({ className }) => className ?? [])));
  for (const className of withBackground ? [...used, BACKGROUND] : used) storedIdOf(table, className);
  return {
    table,
    bytes: isOwn ? undefined : encodeClasses(table.classes, storesClassIds(table) ? undefined : table.classOfStored),
  };
}

function storesClassIds({ classOfStored }: ClassTable): boolean {
  return classOfStored.every((id, stored) => id < 0 || id === stored);
}

/** Writes labels and instances for frames that are in the dataset. `renamed` has the frame names of colour files. */
export async function importLabels(
  annotations: Annotations,
  table: ClassTable,
  renamed: Map<string, string>,
  options: ImportOptions,
  summary: ImportSummary,
): Promise<void> {
  const colors = filesByName(join(options.folder, 'color'));
  const nameOfFile = new Map([...renamed].map(([path, name]) => [resolve(path), name]));
  const background = options.unlabelled === 'ignore' ? 0 : storedIdOf(table, BACKGROUND);
  const done = new Map<string, string>();
  for (const [index, image] of annotations.images.entries()) {
    await noteProblem(summary.problems, async () => {
      const name = nameOfFile.get(imageFileOf(image) ?? '') ?? frameName(image.path).normalize();
      const color = colors.get(name);
      if (!color)
        throw fileError(
          image,
          `annotates ${image.path}, but ${options.folder} has no frame "${name}". Give the images with --color and --depth.`,
        );
      if (done.has(name)) throw fileError(image, `annotates "${name}", which ${done.get(name)} has annotated already.`);
      const picture = await decodeColor(await readInputFile(color), sharpCodecs);
      const turns = turnsOfAnnotation(image, picture);
      checkSameSize(`${image.name}: ${image.path}`, turnSize(image, turns), color, picture);

      const painted = paintAnnotations(image, (className) => storedIdOf(table, className), background);
      const [labels, instances] = [painted.labels, painted.instances].map((ids) => turnImage(ids, image, -turns));
      const encoded = storesClassIds(table)
        ? encodeLabels({ ...picture, labels }, table.classes)
        : encodeIds(labels, picture);
      writeUserFiles(options, [
        { path: outputPath('labels', name), bytes: await encoded },
        { path: outputPath('instances', name), bytes: await encodeIds(instances, picture) },
      ]);
      done.set(name, image.name);
      summary.labelled++;
    });
    options.onProgress?.(index + 1, annotations.images.length);
  }
}
