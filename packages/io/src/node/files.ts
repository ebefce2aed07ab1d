import { readFile } from 'node:fs/promises';
import { fileError, type InputFile } from '../input-file';

const CAUSES: Record<string, string | undefined> = {
  ENOENT: 'there is no such file.',
  EISDIR: 'is a folder, not a file.',
  ENOTDIR: 'a part of this path is a file, not a folder.',
  EEXIST: 'a part of this path is a file, not a folder.',
  EACCES: 'permission denied.',
  EROFS: 'lies on a read-only disk.',
  ENOSPC: 'the disk is full.',
  ERR_FS_FILE_TOO_LARGE: 'is larger than 2 GB, too large to read.',
};

/** A file system error in plain words. Any other error is passed on. */
export function systemError(name: string, error: unknown): unknown {
  const { code, message } = error as NodeJS.ErrnoException;
  return code ? fileError(name, CAUSES[code] ?? message) : error;
}

export async function readInputFile(path: string): Promise<InputFile> {
  try {
    return { name: path, bytes: await readFile(path) };
  } catch (error) {
    throw systemError(path, error);
  }
}
