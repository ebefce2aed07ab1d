import { existsSync, readdirSync, rmSync } from 'node:fs';
import { join, sep } from 'node:path';
import type { Folder } from '../dataset/layout';
import { readInputFile, systemError } from './files';
import { writeUserFiles, type OutputFolder } from './output-folder';

/** A folder on disk. Writing replaces no file that differs, unless `overwrite` is set. */
export function folderAt(output: OutputFolder): Folder {
  const prefix = join(output.folder, sep).replace(/^\.[/\\]$/, '');
  return {
    prefix,
    list(part) {
      const path = join(output.folder, part);
      try {
        return existsSync(path) ? readdirSync(path) : [];
      } catch (error) {
        throw systemError(path, error);
      }
    },
    read: readInputFile,
    write: (files) => writeUserFiles(output, files),
    remove: rmSync,
  };
}
