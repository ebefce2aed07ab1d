import { createReadStream, existsSync, readdirSync, statSync } from 'node:fs';
import { basename, dirname, join, resolve, sep } from 'node:path';
import { parseAnnotations } from '../../import/annotation-file';
import type { Annotations } from '../../import/annotations';
import { fileError, parseJson, type InputFile } from '../../input-file';
import { readInputFile, systemError } from '../files';
import { noteProblem } from '../../problems';

/** More than twice COCO's own training set. */
const MAX_FILE_BYTES = 1e9;
const EXPORT_AS_COCO = 'Export the annotations as COCO, which CVAT, Label Studio and Roboflow all write.';

/** All annotations in these files and folders, as one. Other JSON in a folder, such as a camera, is passed over. */
export async function readAnnotations(sources: readonly string[], problems: string[]): Promise<Annotations> {
  const found: (Annotations | undefined)[] = [];
  for (const source of sources) {
    if (statSync(source).isDirectory()) {
      const files = readdirSync(source).filter((entry) => /^[^.].*\.json$/i.test(entry));
      for (const entry of files.sort()) found.push(await noteProblem(problems, () => readFile(join(source, entry))));
    } else {
      if (/\.(zip|tar|gz|7z)$/i.test(source)) throw fileError(source, 'is an archive. Unpack it first.');
      found.push(/\.(xml|txt|csv|ya?ml)$/i.test(source) ? undefined : await readFile(source));
      if (!found.at(-1)) throw fileError(source, `is neither COCO nor labelme. ${EXPORT_AS_COCO}`);
    }
  }
  return {
    images: found.flatMap((file) => file?.images ?? []),
    categories: found.flatMap((file) => file?.categories ?? []),
    warnings: found.flatMap((file) => file?.warnings ?? []),
  };
}

const readFile = (name: string): Promise<Annotations | undefined> => parseAnnotations({ name }, chunksOf(name));

async function* chunksOf(name: string): AsyncIterable<Uint8Array> {
  try {
    if (statSync(name).size > MAX_FILE_BYTES)
      throw fileError(name, 'is larger than the limit of 1 GB. Export the images in parts.');
    yield* createReadStream(name);
  } catch (error) {
    throw systemError(name, error);
  }
}

/** Where the image lies that an annotation file calls `path`, with forward slashes. */
export function imageFileOf(annotationFile: string, path: string): string | undefined {
  // CVAT and COCO keep the images of `annotations/instances_SUBSET.json` in a folder of that name.
  const subset = /^instances_(.+)\.json$/.exec(basename(annotationFile))?.[1];
  const folders = ['.', 'images', '../images', ...(subset ? [`../images/${subset}`, `../${subset}`] : [])];
  return [...new Set([path, basename(path)])]
    .flatMap((name) => folders.map((folder) => resolve(dirname(annotationFile), folder, name)))
    .find((place) => existsSync(place))
    ?.replaceAll(sep, '/');
}

/** The picture that labelme keeps in its file. */
export async function readEmbedded(annotationFile: string): Promise<InputFile> {
  const { imageData } = parseJson(await readInputFile(annotationFile)) as { imageData: string };
  return { name: `${annotationFile}: imageData`, bytes: Buffer.from(imageData, 'base64') };
}
