// A dataset folder's layout, on any store of files.
import { ConfigError, someOf, suggest } from '@depthcut/core/internal';
import { fileError, type InputFile } from '../input-file';
import type { OutputFile } from '../outputs/layout';
import type { FrameReference } from './dataset';
import { CAMERA_EXTENSIONS, HEADERLESS_EXTENSIONS, IMAGE_EXTENSIONS } from './extensions';
import { parseSplit } from './split';

export const CLASSES_FILE = 'classes.csv';
export const CAMERA_FILE = 'camera.json';

export interface Folder {
  /** What its files' paths start with: nothing, or a path that ends in a separator. */
  readonly prefix: string;
  /** The names in one of its folders, or with '' at its top. None if there is no such folder. */
  list(part: string): readonly string[];
  read(path: string): Promise<InputFile>;
  /** Each whole, and in order. Their paths are within the folder. */
  write(files: readonly OutputFile[]): void | Promise<void>;
  remove?(path: string): void;
}

export function extensionOf(path: string): string {
  return /(?<=[^/\\])\.[^./\\]*$/.exec(path)?.[0] ?? '';
}

/** A frame's name: its file's, without folder and extension. */
export function frameName(path: string): string {
  const start = Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\')) + 1;
  return path.slice(start, path.length - extensionOf(path).length);
}

/** Paths by frame name, sorted. Hidden files, such as those macOS adds, are passed over. */
export function filesByName(
  folder: Folder,
  part: string,
  problems: string[] = [],
  extensions = IMAGE_EXTENSIONS,
): Map<string, string> {
  const paths = new Map<string, string>();
  const prefix = `${folder.prefix}${part}/`;
  for (const entry of folder.list(part).toSorted()) {
    if (entry.startsWith('.') || !extensions.test(extensionOf(entry))) continue;
    const [name, path] = [frameName(entry).normalize(), prefix + entry];
    if (paths.has(name))
      problems.push(`${paths.get(name)} and ${path} share the name "${name}". Remove or rename one.`);
    else paths.set(name, path);
  }
  return paths;
}

/** A dataset's files by frame name, and what is wrong with their names. */
export class Layout {
  readonly problems: string[] = [];
  readonly colors: Map<string, string>;
  /** A raw or CSV file counts for a frame that has no other. */
  readonly depths: Map<string, string>;
  readonly labels: Map<string, string>;
  readonly instances: Map<string, string>;
  readonly cameras: Map<string, string>;
  readonly splits: Map<string, string>;
  /** `camera.json`, if there is one. */
  readonly sharedCameras: string[];

  constructor(readonly folder: Folder) {
    const list = (part: string, extensions?: RegExp): Map<string, string> =>
      filesByName(folder, part, this.problems, extensions);
    this.colors = list('color');
    this.labels = list('labels');
    this.instances = list('instances');
    this.depths = new Map([...filesByName(folder, 'depth', [], HEADERLESS_EXTENSIONS), ...list('depth')]);
    this.cameras = list('cameras', CAMERA_EXTENSIONS);
    this.splits = list('splits', /^\.txt$/i);
    this.sharedCameras = folder.list('').includes(CAMERA_FILE) ? [folder.prefix + CAMERA_FILE] : [];
  }

  /** Each is laid over those before it. */
  camerasOf(name: string): string[] {
    const own = this.cameras.get(name);
    return own ? [...this.sharedCameras, own] : this.sharedCameras;
  }

  referenceOf(name: string, color: string): FrameReference {
    // Where other frames have depth, this one's is missing: reading it fails, and names the file.
    const needsDepth = this.depths.size > 0 && !/\.pcd$/i.test(color);
    const depth = this.depths.get(name) ?? (needsDepth ? `${this.folder.prefix}depth/${name}.png` : undefined);
    const [labels, instances] = [this.labels.get(name), this.instances.get(name)];
    return { name, color, depth, camera: this.camerasOf(name), labels, instances };
  }

  /** All of them, or those of one list in `splits/`. */
  async frames(split?: string): Promise<FrameReference[]> {
    return [...(split === undefined ? this.colors.keys() : await this.readSplit(split))].flatMap((name) => {
      const color = this.colors.get(name);
      if (color) return this.referenceOf(name, color);
      this.problems.push(
        `${this.splits.get(split ?? '')}: lists "${name}", but ${this.folder.prefix}color has no such image.`,
      );
      return [];
    });
  }

  get warnings(): string[] {
    const strays = [this.depths, this.labels, this.instances].flatMap((paths) =>
      [...paths].flatMap(([name, path]) => (this.colors.has(name) ? [] : path)),
    );
    return strays.length > 0 ? [`Files with no colour image of their name: ${someOf(strays, 5)}.`] : [];
  }

  private async readSplit(split: string): Promise<Set<string>> {
    const { colors, splits, folder } = this;
    const path = splits.get(split);
    if (!path)
      throw new ConfigError(
        `${folder.prefix.slice(0, -1)} has no split "${split}". ${suggest(split, [...splits.keys()])}`,
      );
    const names = parseSplit(await folder.read(path));
    if (names.length === 0) throw fileError(path, 'lists no frames.');
    // People also list file names, as `ls` prints them, and Windows does not mind letter case.
    const byLowerCase = new Map([...colors.keys()].map((name) => [name.toLowerCase(), name]));
    const resolved = names.map((listed) => {
      const name = !colors.has(listed) && IMAGE_EXTENSIONS.test(extensionOf(listed)) ? frameName(listed) : listed;
      return colors.has(name) ? name : (byLowerCase.get(name.toLowerCase()) ?? name);
    });
    return new Set(resolved);
  }
}
