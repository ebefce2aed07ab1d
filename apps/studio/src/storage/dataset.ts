import { type Size, type Truth } from '@depthcut/core/internal';
import {
  browserCodecs,
  CAMERA_FILE,
  cameraOfFrame,
  checkSameSize,
  CLASSES_FILE,
  createTruth,
  decodeFrame,
  decodeIds,
  encodeIds,
  encodeLabels,
  encodeTable,
  parseCamera,
  parseClasses,
  toClassIds,
  type Calibration,
  type ClassTable,
  type IdImage,
  type InputFile,
  type OutputFile,
  type ReportedFrame,
} from '@depthcut/io/internal';
import { applyPatches, emptyAnnotation, NO_CLASSES, withUnlabelled, type Annotation } from '../labelling/internal';
import { forgetChanges, pendingChanges, type Change, type LabelChange } from './database';
import { layoutOf, openFolder, requireFile, type Folder, type Place } from './folder';
import { entriesOf, type FrameEntry } from './layout';

/** A dataset's files, as they will be once the journal's changes have reached them. */
export class Dataset {
  readonly folder: Folder;

  constructor(private readonly place: Place) {
    this.folder = openFolder(place);
  }

  frames(): Promise<FrameEntry[]> {
    return this.withChanges(async (changes) => {
      const changed = new Set(labelChanges(changes).map(({ frame }) => frame.name));
      const frames = entriesOf(await layoutOf(this.folder));
      return frames.map((frame) => (changed.has(frame.name) ? { ...frame, labelled: true } : frame));
    });
  }

  /** With its own camera, unless another is given. */
  async readFrame(entry: FrameEntry, given?: Calibration): Promise<ReportedFrame> {
    const [color, depth, camera] = await Promise.all([
      this.require(entry.color),
      entry.depth === undefined ? undefined : this.require(entry.depth),
      given ?? this.readCamera(entry),
    ]);
    return decodeFrame({ color, depth, camera }, browserCodecs);
  }

  /** The dataset's camera, with a frame's own laid over it. */
  async readCamera(entry?: FrameEntry): Promise<Calibration | undefined> {
    const files = await Promise.all([this.find(CAMERA_FILE), entry && this.find(entry.camera)]);
    const [shared, own] = await Promise.all(files.map(async (file) => file && parseCamera(file)));
    return cameraOfFrame(entry?.color ?? '', [shared, own]);
  }

  readTable(): Promise<ClassTable> {
    return this.withChanges(async (changes) => withUnlabelled(lastTable(changes) ?? (await this.storedTable())));
  }

  readAnnotation(entry: FrameEntry, size: Size, table: ClassTable): Promise<Annotation> {
    return this.withChanges((changes) => this.patched(entry, size, table, changes));
  }

  /** Moves the journal's changes into the files. They are read anew, so what others changed in them stays. */
  save(): Promise<void> {
    return this.withChanges(async (changes, keys) => {
      if (changes.length === 0) return;
      const stored = await this.storedTable();
      const table = withUnlabelled(lastTable(changes) ?? stored);
      if (table !== stored) await this.folder.write([{ path: CLASSES_FILE, bytes: encodeTable(table) }]);
      const frames = new Map(labelChanges(changes).map((change) => [change.frame.name, change]));
      for (const { frame, size } of frames.values())
        await this.folder.write(await annotationFiles(frame, await this.patched(frame, size, table, changes), table));
      await forgetChanges(keys);
    });
  }

  require(path: string): Promise<InputFile> {
    return requireFile(this.folder, path);
  }

  private async find(path: string): Promise<InputFile | undefined> {
    const bytes = await this.folder.read(path);
    return bytes && { name: path, bytes };
  }

  /** One at a time among all workers and tabs. */
  private async withChanges<Result>(work: (changes: Change[], keys: number[]) => Promise<Result>): Promise<Result> {
    return navigator.locks.request(`dataset ${this.place.id}`, async () => {
      const { changes, keys } = await pendingChanges(this.place.id);
      return work(changes, keys);
    });
  }

  private async storedTable(): Promise<ClassTable> {
    const file = await this.find(CLASSES_FILE);
    return file ? parseClasses(file) : NO_CLASSES;
  }

  private async patched(entry: FrameEntry, size: Size, table: ClassTable, changes: Change[]): Promise<Annotation> {
    const own = labelChanges(changes).filter(({ frame }) => frame.name === entry.name);
    const patches = own.map(({ patch }) => patch);
    return applyPatches(await this.storedAnnotation(entry, size, table), patches);
  }

  private async storedAnnotation(entry: FrameEntry, size: Size, table: ClassTable): Promise<Annotation> {
    const [labels, instances] = await Promise.all(
      [entry.labels, entry.instances].map((path) => this.readIds(path, entry, size)),
    );
    if (!labels) return emptyAnnotation(size, table);
    // It throws for an id that no class claims.
    toClassIds(entry.labels, labels.ids, table);
    const objects = instances?.ids ?? new Uint16Array(createTruth(entry.labels, labels, table).objects);
    return { width: size.width, height: size.height, stored: labels.ids, instances: objects };
  }

  private async readIds(path: string, { color }: FrameEntry, size: Size): Promise<IdImage | undefined> {
    const file = await this.find(path);
    const image = file && (await decodeIds(file));
    if (image) checkSameSize(path, image, color, size);
    return image;
  }
}

export function truthOf({ width, height, stored, instances }: Annotation, table: ClassTable): Truth {
  return createTruth('The labels', { width, height, ids: stored }, table, { width, height, ids: instances });
}

function labelChanges(changes: readonly Change[]): LabelChange[] {
  return changes.filter((change) => 'patch' in change);
}

function lastTable(changes: readonly Change[]): ClassTable | undefined {
  return changes.findLast((change) => 'table' in change)?.table;
}

/** Instances go first: a frame with labels alone has its objects worked out from them. */
async function annotationFiles(entry: FrameEntry, annotation: Annotation, table: ClassTable): Promise<OutputFile[]> {
  const colors = new Map(table.classes.map(({ id, color }) => [id, color]));
  const colorOf = (owner: number): string => colors.get(owner) ?? '#000000';
  const palette = table.classOfStored.map((owner, id) => ({ id, name: '', color: colorOf(owner), object: false }));
  return [
    { path: entry.instances, bytes: await encodeIds(annotation.instances, annotation) },
    { path: entry.labels, bytes: await encodeLabels({ ...annotation, labels: annotation.stored }, palette) },
  ];
}
