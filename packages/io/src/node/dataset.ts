import { existsSync, readdirSync, statSync } from 'node:fs';
import { extname, join, sep } from 'node:path';
import { ConfigError, InputError, suggest } from '@depthcut/core';
import { parseClasses, type ClassTable } from '../dataset/classes';
import { CAMERA_EXTENSIONS, HEADERLESS_EXTENSIONS, IMAGE_EXTENSIONS } from '../dataset/extensions';
import { parseSplit } from '../dataset/split';
import { fileError } from '../input-file';
import { frameName, readInputFile, systemError } from './files';
import type { FrameOptions, FrameSource } from './read-frame';

/** One frame of a dataset. Plain data, so it can be sent to a worker. */
export interface FrameReference extends FrameSource {
  readonly name: string;
  /** Absent if the frame has no label file. */
  readonly labels?: string;
  readonly instances?: string;
}

export interface DatasetOptions extends FrameOptions {
  /** The name of a list in `splits/`. By default, all frames. */
  readonly split?: string;
  /** A class list to use in place of the dataset's `classes.csv`. */
  readonly classes?: string;
}

export interface Dataset {
  readonly folder: string;
  readonly frames: readonly FrameReference[];
  readonly splits: readonly string[];
  /** Reads the class list, which only work with labels needs. */
  readClasses(): Promise<ClassTable>;
}

/** Lists a dataset's frames, and reads none of them. */
export async function openDataset(folder: string, options: DatasetOptions = {}): Promise<Dataset> {
  const { dataset, problems } = await listDataset(folder, options);
  if (problems.length > 0) throw new InputError(problems[0]);
  return dataset;
}

/** As `openDataset`, but goes on past what is wrong with single frames. */
export async function listDataset(
  folder: string,
  options: DatasetOptions,
): Promise<{ dataset: Dataset; problems: string[] }> {
  if (!existsSync(folder)) throw fileError({ name: folder }, 'there is no such folder.');
  if (!statSync(folder).isDirectory()) throw fileError({ name: folder }, 'is a file, not a dataset folder.');
  const problems: string[] = [];
  const list = (part: string, extensions = IMAGE_EXTENSIONS): Map<string, string> =>
    filesByName(join(folder, part), problems, extensions);
  const [colors, labels, instances] = ['color', 'labels', 'instances'].map((part) => list(part));
  const depths = depthFilesByName(folder, problems);
  const cameras = list('cameras', CAMERA_EXTENSIONS);
  const splits = list('splits', /^\.txt$/i);
  if (colors.size === 0) {
    throw fileError(
      { name: folder },
      'is not a dataset: it has no images in color/. "depthcut import" makes one from a folder of captures.',
    );
  }

  const { split, classes = join(folder, 'classes.csv'), depthUnit, depthEncoding } = options;
  const sharedCamera = [join(folder, 'camera.json')].filter((path) => existsSync(path));
  const frames: FrameReference[] = [];
  for (const name of split === undefined ? colors.keys() : await readSplit(folder, splits, split, colors)) {
    const color = colors.get(name);
    if (!color) {
      problems.push(`${splits.get(split ?? '')}: lists "${name}", but ${join(folder, 'color')} has no such image.`);
      continue;
    }
    // Where other frames have depth, this one's is missing: reading it fails, and names the file.
    const needsDepth = depths.size > 0 && extname(color).toLowerCase() !== '.pcd';
    const depth = depths.get(name) ?? (needsDepth ? join(folder, 'depth', `${name}.png`) : undefined);
    const ownCamera = cameras.get(name);
    const camera = options.camera ?? (ownCamera ? [...sharedCamera, ownCamera] : sharedCamera);
    const truth = { labels: labels.get(name), instances: instances.get(name) };
    frames.push({ name, color, depth, camera, depthUnit, depthEncoding, ...truth });
  }
  return { dataset: { folder, frames, splits: [...splits.keys()], readClasses: () => readClasses(classes) }, problems };
}

export async function readClasses(path: string): Promise<ClassTable> {
  return parseClasses(await readInputFile(path));
}

async function readSplit(
  folder: string,
  splits: Map<string, string>,
  split: string,
  colors: Map<string, string>,
): Promise<string[]> {
  const path = splits.get(split);
  if (!path) throw new ConfigError(`${folder} has no split "${split}". ${suggest(split, [...splits.keys()])}`);
  const names = parseSplit(await readInputFile(path));
  if (names.length === 0) throw fileError({ name: path }, 'lists no frames.');
  // People also list file names, as `ls` prints them, and Windows does not mind letter case.
  const byLowerCase = new Map([...colors.keys()].map((name) => [name.toLowerCase(), name]));
  const resolved = names.map((listed) => {
    const name =
      !colors.has(listed) && IMAGE_EXTENSIONS.test(extname(listed)) ? frameName(listed.replaceAll('\\', '/')) : listed;
    return colors.has(name) ? name : (byLowerCase.get(name.toLowerCase()) ?? name);
  });
  return [...new Set(resolved)];
}

/** A dataset's depth maps. A raw or CSV file counts for a frame that has no other. */
export function depthFilesByName(dataset: string, problems: string[] = []): Map<string, string> {
  const folder = join(dataset, 'depth');
  return new Map([...filesByName(folder, [], HEADERLESS_EXTENSIONS), ...filesByName(folder, problems)]);
}

/** Paths by frame name, sorted. Hidden files, such as those macOS adds, are passed over. */
export function filesByName(
  folder: string,
  problems: string[] = [],
  extensions = IMAGE_EXTENSIONS,
): Map<string, string> {
  const paths = new Map<string, string>();
  // Joined once, since `join` leaves much garbage and there may be a million files.
  const prefix = join(folder, sep);
  try {
    for (const entry of existsSync(folder) ? readdirSync(folder).sort() : []) {
      if (entry.startsWith('.') || !extensions.test(extname(entry))) continue;
      const [name, path] = [frameName(entry).normalize(), prefix + entry];
      if (paths.has(name))
        problems.push(`${paths.get(name)} and ${path} share the name "${name}". Remove or rename one.`);
      else paths.set(name, path);
    }
  } catch (error) {
    throw systemError(folder, error);
  }
  return paths;
}
