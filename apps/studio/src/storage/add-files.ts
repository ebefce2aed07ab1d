// Turns dropped files into a dataset: a dataset folder is copied, and loose captures are paired and added to one.
import { InputError } from '@depthcut/core';
import {
  addFrame,
  browserCodecs,
  CAMERA_EXTENSIONS,
  cameraOfFrame,
  encodeCamera,
  extensionOf,
  findCaptures,
  frameName,
  frameNames,
  IMAGE_EXTENSIONS,
  parseCamera,
  type Calibration,
  type InputFile,
} from '@depthcut/io/internal';
import { Dataset } from './dataset';
import { browserPlace, browserPlaces, layoutOf, openFolder, type Place } from './folder';
import { isDatasetPath } from './layout';

export interface DroppedFile {
  /** With the folders that were dropped with it. */
  readonly path: string;
  readonly file: Blob;
}

export interface Added {
  readonly place: Place;
  readonly names: readonly string[];
  /** A message for each capture that could not be read, and the files to try again with. */
  readonly problems: readonly string[];
  readonly refused: readonly DroppedFile[];
}

interface Capture {
  readonly name: string;
  readonly color: DroppedFile;
  readonly depth?: DroppedFile;
}

/** `camera` is laid over any camera file among the files. */
export async function addFiles(all: readonly DroppedFile[], place: Place, camera?: Calibration): Promise<Added> {
  const files = all.filter(({ path }) => !/(^|\/)\./.test(path));
  const root = files.map(({ path }) => /^(|.*\/)color\/[^/]+$/.exec(path)?.[1]).find((found) => found !== undefined);
  const inside = files.map(({ path, file }) => ({ path: path.slice(root?.length), file }));
  const isDataset =
    root !== undefined && inside.some(({ path }) => /^(labels\/|cameras\/|splits\/|classes\.csv$)/.test(path));
  if (!isDataset) return addCaptures(files, place, camera);
  const own = inside.filter(({ path }, index) => files[index].path.startsWith(root) && isDatasetPath(path));
  return copyDataset(own, root.split('/').at(-2) ?? 'Dataset');
}

async function read({ path, file }: DroppedFile): Promise<InputFile> {
  return { name: path, bytes: new Uint8Array(await file.arrayBuffer()) };
}

function unusedName(wanted: string, taken: Pick<ReadonlySet<string>, 'has'>): string {
  let name = wanted;
  for (let copy = 2; taken.has(name); copy++) name = `${wanted}-${copy}`;
  return name;
}

async function newPlace(name: string): Promise<Place> {
  return browserPlace(unusedName(name, new Set((await browserPlaces()).map(({ id }) => id))));
}

async function copyDataset(files: readonly DroppedFile[], name: string): Promise<Added> {
  const place = await newPlace(name);
  const folder = openFolder(place);
  const paths = files.map(({ path }) => path);
  const names = [...(await layoutOf(folder, paths)).colors.keys()];
  for (const file of files) await folder.write([{ path: file.path, bytes: (await read(file)).bytes }]);
  return { place, names, problems: [], refused: [] };
}

async function addCaptures(files: readonly DroppedFile[], open: Place, given?: Calibration): Promise<Added> {
  const { captures, unpaired } = pairFiles(files);
  const place = await placeFor(captures, open);
  const layout = await layoutOf(openFolder(place));
  const cameraFile = findCameraFile(files);
  const layers = [cameraFile && (await parseCamera(await read(cameraFile))), given && (await asStored(given))];

  const names: string[] = [];
  const problems = unpaired.map((path) => `${path}: no partner was found. Add colour and depth together.`);
  const refused: DroppedFile[] = [];
  for (const capture of captures) {
    const color = await read(capture.color);
    const depth = capture.depth && (await read(capture.depth));
    const name = unusedName(capture.name, layout.colors);
    try {
      await addFrame(layout, name, { color, depth, camera: cameraOfFrame(color.name, layers) }, browserCodecs);
      names.push(name);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      problems.push(error.message);
      refused.push(capture.color, ...(capture.depth ? [capture.depth] : []));
    }
  }
  return { place, names, problems, refused: refused.length > 0 && cameraFile ? [...refused, cameraFile] : refused };
}

/** A preset or a file as it is, and typed numbers with the checks that a file gets. Undefined if it says nothing. */
export async function asStored(camera: Calibration): Promise<Calibration | undefined> {
  if (camera.name) return camera;
  if (Object.values(camera).every((value) => value === undefined)) return undefined;
  return parseCamera({ name: 'The camera', bytes: encodeCamera(camera) });
}

/** One that is named like a camera's, or the only text file beside a single pair. */
function findCameraFile(files: readonly DroppedFile[]): DroppedFile | undefined {
  const texts = files.filter(({ path }) => CAMERA_EXTENSIONS.test(extensionOf(path)));
  const named = texts.find(({ path }) => /camera|intrinsic|calib/i.test(frameName(path)));
  return named ?? (texts.length === 1 && files.length <= 3 ? texts[0] : undefined);
}

function pairFiles(files: readonly DroppedFile[]): { captures: Capture[]; unpaired: string[] } {
  const usable = files.filter(
    ({ path }) => IMAGE_EXTENSIONS.test(extensionOf(path)) || /\.raw$|depth(?![^/]*metadata).*\.csv$/i.test(path),
  );
  if (usable.length === 0)
    throw new InputError('No image or cloud is among these files. Add a colour and depth pair, a .pcd or a folder.');
  const byPath = new Map(usable.map((file) => [file.path, file]));
  const take = (path: string): DroppedFile => byPath.get(path) as DroppedFile;
  const { captures, unpaired } = findCaptures([...byPath.keys()]);
  const names = frameNames(captures);
  return {
    captures: captures.map(({ color, depth }, index) => ({
      name: names[index],
      color: take(color),
      depth: depth === undefined ? undefined : take(depth),
    })),
    unpaired,
  };
}

/** Once a dataset has depth, its frames of colour alone no longer open. So pairs that would join such frames go elsewhere. */
async function placeFor(captures: readonly Capture[], open: Place): Promise<Place> {
  const frames = await new Dataset(open).frames();
  const hasColorAlone = frames.some(({ color, depth }) => depth === undefined && !/\.pcd$/i.test(color));
  return hasColorAlone && captures.some(({ depth }) => depth) ? newPlace('Frames with depth') : open;
}
