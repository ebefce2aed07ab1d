// Which paths belong to a dataset, and where a frame's files are to be written.
import {
  CAMERA_EXTENSIONS,
  CAMERA_FILE,
  CLASSES_FILE,
  extensionOf,
  HEADERLESS_EXTENSIONS,
  IMAGE_EXTENSIONS,
  outputPath,
  type Layout,
} from '@depthcut/io/internal';

export const TOP_FILES = [CLASSES_FILE, CAMERA_FILE];

const EXTENSIONS = new Map<string, readonly RegExp[]>([
  ...['color', 'labels', 'instances'].map((folder) => [folder, [IMAGE_EXTENSIONS]] as const),
  ['depth', [IMAGE_EXTENSIONS, HEADERLESS_EXTENSIONS]],
  ['cameras', [CAMERA_EXTENSIONS]],
  ['splits', [/^\.txt$/i]],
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

export function isDatasetPath(path: string): boolean {
  const [, folder] = /^(\w+)\/[^./\\\0][^/\\\0]*$/.exec(path) ?? [];
  return TOP_FILES.includes(path) || (EXTENSIONS.get(folder)?.some((known) => known.test(extensionOf(path))) ?? false);
}

export function entriesOf(layout: Layout): FrameEntry[] {
  return [...layout.colors].map(([name, color]) => {
    const { depth, labels, instances = outputPath('instances', name) } = layout.referenceOf(name, color);
    const camera = layout.cameras.get(name) ?? `cameras/${name}.json`;
    const labelled = labels !== undefined;
    return { name, color, depth, labels: labels ?? outputPath('labels', name), instances, camera, labelled };
  });
}
