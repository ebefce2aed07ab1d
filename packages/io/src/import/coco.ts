import { sameSize } from '@depthcut/geometry/internal';
import * as z from 'zod';
import { fileError, type Named } from '../input-file';
import { checkSize, sizeText } from '../limits';
import { declaredSize, parseWith, type AnnotatedImage, type AnnotatedObject, type Annotations } from './annotations';
import { flag, identifier, type CocoAnnotations, type CocoEntry } from './coco-annotations';
import { areaOf } from './shapes';

const side = z.int().nullish();
const cocoLists = z.object({
  images: z.array(z.object({ id: identifier, file_name: z.string(), width: side, height: side })),
  categories: z.array(
    z.object({
      id: identifier,
      name: z.string().trim().min(1),
      supercategory: z.unknown().optional(),
      isthing: flag.optional(),
    }),
  ),
});
type CocoCategory = z.output<typeof cocoLists>['categories'][number];

/** Instance annotations as polygons or as RLE in either encoding. Where they overlap, the smaller lies on top. */
export function parseCoco(file: Named, content: { annotations: CocoAnnotations }): Annotations {
  const { annotations } = content;
  const { images, categories } = parseWith(cocoLists, content, file, 'COCO');
  const names = new Map(categories.map(({ id, name }) => [id, name]));
  const entries = [...annotations.ofImage.values()].flat();
  checkEntries(file, annotations, entries, images, names);
  const masksAreObjects = crowdMeansMask(annotations, entries, categories);

  const objectsOf = (own: readonly CocoEntry[]): AnnotatedObject[] =>
    own
      .map((entry) => {
        const shapes = annotations.shapesOf(entry);
        const className = entry.kind === 'box' ? undefined : names.get(entry.category);
        const crowd = entry.crowd && !(masksAreObjects && entry.kind === 'mask');
        // A box lies beneath a mask that fills it.
        return { className, shapes, crowd, area: areaOf(shapes) + (className ? 0 : 1) };
      })
      .sort((first, second) => second.area - first.area);

  const annotated = images.map(({ id, file_name: path, width, height }): AnnotatedImage => {
    const own = annotations.ofImage.get(id) ?? [];
    const size = declaredSize(width, height) ?? own.find((entry) => entry.size)?.size;
    if (size) checkSize({ name: `${file.name}: ${path}` }, size);
    const misfit = own.find((entry) => size && entry.size && !sameSize(entry.size, size));
    if (size && misfit?.size) {
      const cause = `has a mask of ${sizeText(misfit.size)} (its "size" is [height, width]) on an image of ${sizeText(size)}.`;
      throw annotations.error(misfit.index, cause);
    }
    // CVAT lists the frames that nobody has opened, and Label Studio those that were skipped, with no size.
    const isUntouched = own.length === 0 && (annotations.isFromCvat || !size);
    return { name: file.name, paths: [localPath(path)], size, objects: isUntouched ? undefined : () => objectsOf(own) };
  });

  const used = new Set(entries.flatMap(({ kind, category }) => (kind === 'box' ? [] : category)));
  const parents = new Set(categories.map(({ supercategory }) => supercategory));
  // Roboflow lists the project itself as the parent of all classes.
  const isRoot = ({ id, name, supercategory }: CocoCategory): boolean =>
    supercategory === 'none' && parents.has(name) && !used.has(id);
  const untouched = annotated.filter(({ objects }) => !objects);
  const boxes = entries.filter(({ kind }) => kind === 'box').length;
  return {
    images: annotated,
    categories: categories
      .filter((category) => !isRoot(category))
      .map(({ id, name, isthing }) => ({ id: Number(id), name, object: isthing, used: used.has(id) })),
    warnings: [
      boxes > 0 && `${file.name}: ${boxes} annotations have no mask and no polygon. Their boxes stay unlabelled.`,
      untouched.length > 0 && `${file.name}: ${untouched.length} images have no annotations, and get no labels.`,
    ].filter((warning) => warning !== false),
  };
}

function checkEntries(
  file: Named,
  annotations: CocoAnnotations,
  entries: readonly CocoEntry[],
  images: readonly { id: string }[],
  names: ReadonlyMap<string, string>,
): void {
  const listed = new Set<string>();
  const repeated = images.find(({ id }) => listed.has(id) || !listed.add(id));
  if (repeated) throw fileError(file, `lists two images with the id ${repeated.id}. Give each its own.`);
  for (const [image, [{ index }]] of annotations.ofImage)
    if (!listed.has(image)) throw annotations.error(index, `belongs to image ${image}, which is not listed.`);
  const stray = entries.find(({ category }) => !names.has(category));
  if (stray) throw annotations.error(stray.index, `has category ${stray.category}, which is not listed.`);
  if (entries.length > 0 && entries.every(({ kind }) => kind === 'box'))
    throw fileError(file, 'holds only boxes. Labels need masks or polygons.');
  if (annotations.largestCoordinate > 0 && annotations.largestCoordinate <= 1 && !entries.some(({ size }) => size))
    throw fileError(file, "has polygons between 0 and 1. Multiply them by the image's width and height.");
}

/** Some tools set `iscrowd` on whatever they write as RLE. A true crowd is the one remainder of its class in an image. */
function crowdMeansMask(
  { isFromCvat, ofImage }: CocoAnnotations,
  entries: readonly CocoEntry[],
  categories: readonly CocoCategory[],
): boolean {
  if (isFromCvat) return true;
  if (categories.some(({ isthing }) => isthing !== undefined)) return false;
  if (entries.some(({ kind, crowd }) => kind === 'mask' && !crowd)) return false;
  const repeatsClass = (own: readonly CocoEntry[]): boolean => {
    const classes = own.flatMap(({ crowd, category }) => (crowd ? category : []));
    return new Set(classes).size < classes.length;
  };
  return (entries.length > 1 && entries.every(({ crowd }) => crowd)) || [...ofImage.values()].some(repeatsClass);
}

/** Label Studio names images by URL, and a local file as `/data/local-files/?d=PATH`. */
function localPath(given: string): string {
  const path = given.replaceAll('\\', '/');
  if (!/^\w+:\/\/|^\/data\/upload\/|\?d=/.test(path)) return path;
  const escaped = /\?d=([^&]*)/.exec(path)?.[1] ?? path.replace(/\?.*/, '');
  return new URLSearchParams(`path=${escaped.replace(/[+&]/g, encodeURIComponent)}`).get('path') ?? path;
}
