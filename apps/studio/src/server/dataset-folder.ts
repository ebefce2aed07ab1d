import { existsSync, lstatSync, readdirSync, realpathSync, statSync } from 'node:fs';
import { dirname, isAbsolute, join, relative, sep } from 'node:path';
import { InputError } from '@depthcut/core';
import { readInputFile, writeUserFiles } from '@depthcut/io/internal/node';
import { isDatasetPath, SUBFOLDERS, TOP_FILES } from '../storage/layout';

/** Captures can be added, but never replaced. */
const CAPTURES = /^(color|depth)\//;

/** A dataset's own files on disk, and nothing else: no other file in the folder, and no link that leads out of it. */
export class DatasetFolder {
  readonly root: string;

  constructor(path: string) {
    const stats = statSync(path, { throwIfNoEntry: false });
    if (!stats) throw new InputError(`${path}: there is no such folder. To start a dataset, make an empty one.`);
    if (!stats.isDirectory()) throw new InputError(`${path}: is a file, not a dataset folder.`);
    this.root = realpathSync(path);
  }

  list(): string[] {
    const present = (path: string): boolean => existsSync(this.locate(path));
    const nested = SUBFOLDERS.filter(present).flatMap((folder) =>
      readdirSync(join(this.root, folder)).map((name) => `${folder}/${name}`),
    );
    return [...TOP_FILES.filter(present), ...nested].filter(isDatasetPath);
  }

  async read(path: string): Promise<Uint8Array | undefined> {
    const file = this.locateFile(path);
    return existsSync(file) ? (await readInputFile(file)).bytes : undefined;
  }

  /** Through a temporary file, so that a crash leaves the old content or the new. */
  write(path: string, bytes: Uint8Array): void {
    this.locateFile(path);
    // Writing also removes the receipt by which a run of the command could replace the file.
    this.locate(`.depthcut/receipts/${path}`);
    writeUserFiles({ folder: this.root, overwrite: !CAPTURES.test(path) }, [{ path, bytes }]);
  }

  private locateFile(path: string): string {
    if (!isDatasetPath(path)) throw new InputError(`${path}: is not a file of a dataset.`);
    return this.locate(path);
  }

  private locate(path: string): string {
    let existing = join(this.root, path);
    while (!lstatSync(existing, { throwIfNoEntry: false })) existing = dirname(existing);
    const way = existsSync(existing) ? relative(this.root, realpathSync(existing)) : '..';
    if (way.split(sep)[0] !== '..' && !isAbsolute(way)) return join(this.root, path);
    throw new InputError(`${existing}: is a link that leads out of the dataset folder. Put a copy in its place.`);
  }
}
