// A dataset folder's layout, read from a list of paths with forward slashes.
import { InputError } from '@depthcut/core';
import { CAMERA_EXTENSIONS, HEADERLESS_EXTENSIONS, IMAGE_EXTENSIONS, outputPath } from '@depthcut/io';

export const CLASSES_FILE = 'classes.csv';
export const CAMERA_FILE = 'camera.json';
export const TOP_FILES = [CLASSES_FILE, CAMERA_FILE];

const EXTENSIONS = new Map([
  ...['color', 'depth', 'labels', 'instances'].map((folder) => [folder, IMAGE_EXTENSIONS] as const),
  ['cameras', CAMERA_EXTENSIONS],
  ['splits', /^\.txt$/i],
]);

export const SUBFOLDERS = [...EXTENSIONS.keys()];

/** Where a frame's files are, or for the last three, would be. */
export interface FrameEntry {
  readonly name: string;
  readonly color: string;
  readonly depth?: string;
  readonly labels: string;
  readonly instances: string;
  readonly camera: string;
  /** Whether it has a label file. */
  readonly labelled: boolean;
}

export function extensionOf(path: string): string {
  return /\.[^./]*$/.exec(path)?.[0] ?? '';
}

export function frameNameOf(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1, path.length - extensionOf(path).length).normalize();
}

export function isDatasetPath(path: string): boolean {
  const [, folder, name] = /^(\w+)\/([^./\\\0][^/\\\0]*)$/.exec(path) ?? [];
  if (folder === 'depth' && HEADERLESS_EXTENSIONS.test(extensionOf(name))) return true;
  return TOP_FILES.includes(path) || (EXTENSIONS.get(folder)?.test(extensionOf(name)) ?? false);
}

export function listFrames(paths: readonly string[]): FrameEntry[] {
  const [colors, depths, labels, instances, cameras] = SUBFOLDERS.map((folder) => pathsByName(paths, folder));
  return [...colors].map(([name, color]) => ({
    name,
    color,
    // Where other frames have depth, this one's is missing: reading it fails, and names the file.
    depth: depths.get(name) ?? (depths.size > 0 && !/\.pcd$/i.test(color) ? `depth/${name}.png` : undefined),
    labels: labels.get(name) ?? outputPath('labels', name),
    instances: instances.get(name) ?? outputPath('instances', name),
    camera: cameras.get(name) ?? `cameras/${name}.json`,
    labelled: labels.has(name),
  }));
}

function pathsByName(paths: readonly string[], folder: string): Map<string, string> {
  const found = new Map<string, string>();
  for (const path of paths.filter((candidate) => candidate.startsWith(`${folder}/`)).sort()) {
    const name = frameNameOf(path);
    const rival = found.get(name);
    // A raw or CSV file counts for a frame that has no other depth.
    if (rival && HEADERLESS_EXTENSIONS.test(extensionOf(path))) continue;
    if (rival && !HEADERLESS_EXTENSIONS.test(extensionOf(rival)))
      throw new InputError(`${found.get(name)} and ${path} share the name "${name}". Remove or rename one.`);
    found.set(name, path);
  }
  return found;
}
