import { relative, sep } from 'node:path';
import { someOf } from '@depthcut/core/internal';
import { connectedAreas } from '../dataset/areas';
import { MAX_ID, type ClassTable } from '../dataset/classes';
import { toClassIds } from '../dataset/truth';
import { decodeColor } from '../images/color';
import { fileError } from '../input-file';
import { encodeCoco, type CocoFile, type CocoImage } from '../outputs/coco';
import { masksOfIds } from '../outputs/rle';
import { checkSameSize, type Dataset, type FrameReference } from '../dataset/dataset';
import { readInputFile } from './files';
import { noteProblem } from '../problems';
import { readIds } from './file-reader';
import { sharpCodecs } from './sharp-codecs';

export interface CocoOptions {
  /** Write outlines in place of RLE. */
  readonly polygons?: boolean;
  /** Also write the classes that yield no objects, such as wall and floor. */
  readonly stuff?: boolean;
  readonly onProgress?: (done: number, total: number) => void;
}

/** A dataset's labels as COCO. Every area is kept, however small. Image paths are relative to the dataset's folder. */
export async function exportCoco(
  dataset: Dataset,
  options: CocoOptions = {},
): Promise<CocoFile & { readonly images: number } & Record<'warnings' | 'problems', readonly string[]>> {
  const table = await dataset.readClasses();
  const classes = table.classes.filter(({ object }) => object || options.stuff);
  const wanted = new Set(classes.map(({ id }) => id));
  const unlabelled = dataset.frames.filter(({ labels }) => !labels).map(({ name }) => name);
  if (unlabelled.length === dataset.frames.length) throw fileError(dataset.folder, 'has no labels to export.');

  const images: CocoImage[] = [];
  const problems: string[] = [];
  for (const [index, frame] of dataset.frames.entries()) {
    const { color, labels } = frame;
    const image = labels && (await noteProblem(problems, () => readObjects({ ...frame, labels }, table, wanted)));
    if (image) images.push({ ...image, fileName: relative(dataset.folder, color).replaceAll(sep, '/') });
    options.onProgress?.(index + 1, dataset.frames.length);
  }
  const file = encodeCoco(images, classes, options);
  const skipped = unlabelled.length > 0 ? [`Left out, having no labels: ${someOf(unlabelled)}.`] : [];
  return { ...file, images: images.length, problems, warnings: skipped };
}

async function readObjects(
  { color: colorFile, labels: labelFile, instances: instanceFile }: FrameReference & { labels: string },
  table: ClassTable,
  wanted: Set<number>,
): Promise<Omit<CocoImage, 'fileName'>> {
  const stored = await readIds(labelFile);
  checkSameSize(labelFile, stored, colorFile, await decodeColor(await readInputFile(colorFile), sharpCodecs));
  const labels = toClassIds(labelFile, stored.ids, table);
  const instances = instanceFile === undefined ? undefined : await readIds(instanceFile);
  if (instanceFile && instances) checkSameSize(instanceFile, instances, labelFile, stored);
  const areas = instances?.ids ?? connectedAreas(stored);

  // A mask for each pair of area and class, so that no pixel changes its class. Area 0 is a class's crowd.
  const classSlots = MAX_ID + 1;
  const pairs = new Float64Array(labels.length).map((_, pixel) =>
    wanted.has(labels[pixel]) ? areas[pixel] * classSlots + labels[pixel] : 0,
  );
  const objects = [...masksOfIds(pairs, stored)]
    .sort(([first], [second]) => first - second)
    .map(([pair, mask]) => ({ classId: pair % classSlots, crowd: pair < classSlots, mask }));
  return { width: stored.width, height: stored.height, objects };
}
