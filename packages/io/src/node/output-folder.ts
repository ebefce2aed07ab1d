import { createHash, randomUUID } from 'node:crypto';
import {
  accessSync,
  constants,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { fileError } from '../input-file';
import type { OutputFile } from '../outputs/layout';
import { systemError } from './files';

/** Plain data, so it can be sent to a worker. Any number of threads may write different files to one folder. */
export interface OutputFolder {
  readonly folder: string;
  /** Also replace files that no earlier run wrote. */
  readonly overwrite?: boolean;
  /** The option that named the folder, for messages; by default `--out`. */
  readonly option?: string;
}

/** A version of an output that a run wrote, and the key of what it was made from. */
interface Receipt {
  readonly hash: string;
  readonly key: string;
}

const RECEIPTS = join('.depthcut', 'receipts');
const PARTIAL = join('.depthcut', 'partial');
const ABANDONED_AFTER_MS = 60_000;

/**
 * Writes the files, or none if one would replace a file that is not an earlier run's.
 * `key` stands for all that they were made from: see `outputsAreCurrent`.
 *
 * A receipt goes to disk before its file, and keeps the version being replaced. So wherever a run is killed,
 * each output is whole and has a receipt.
 */
export function writeOutputs(output: OutputFolder, files: readonly OutputFile[], key = ''): void {
  const { folder } = output;
  const steps = files.map((file) => ({ ...file, hash: hashBytes(file.bytes), found: examine(folder, file.path) }));
  for (const { path, hash, found } of steps) if (found?.hash !== hash) checkReplaceable(output, path, found);
  for (const { path, bytes, hash, found } of steps) {
    const unchanged = found?.hash === hash;
    // Someone else's file that happens to be the same stays theirs.
    if (unchanged && !found.receipt) continue;
    const receipts = [{ hash, key }, ...(found?.receipt ? [found.receipt] : [])];
    writeWhole(folder, join(RECEIPTS, path), receipts.map((receipt) => `${receipt.hash} ${receipt.key}\n`).join(''));
    if (!unchanged) writeWhole(folder, path, bytes);
  }
}

/** Writes files that are the user's from then on, as an imported dataset is: with no receipt, no run replaces them. */
export function writeUserFiles(output: OutputFolder, files: readonly OutputFile[]): void {
  const { folder, overwrite } = output;
  for (const { path, bytes } of overwrite ? [] : files) {
    const found = examine(folder, path);
    if (!found || found.hash === hashBytes(bytes)) continue;
    throw fileError(join(folder, path), 'is already there, and differs. Choose another --out, or give --overwrite.');
  }
  for (const { path, bytes } of files) {
    writeWhole(folder, path, bytes, dirname(path));
    rmSync(join(folder, RECEIPTS, path), { force: true });
  }
}

/** Throws as `writeOutputs` would, so that a run can stop before it computes anything. */
export function checkOutputs(output: OutputFolder, paths: readonly string[]): void {
  for (const path of [join(PARTIAL, 'any'), ...paths]) checkWritable(output.folder, dirname(path));
  for (const path of paths) checkReplaceable(output, path, examine(output.folder, path));
}

/** Throws unless files can be made in this part of the folder, which need not be there yet. */
export function checkWritable(folder: string, part = '.'): void {
  let nearest = join(folder, part);
  while (!existsSync(nearest)) nearest = dirname(nearest);
  if (!statSync(nearest).isDirectory()) throw fileError(folder, `cannot be written, since ${nearest} is a file.`);
  try {
    accessSync(nearest, constants.W_OK | constants.X_OK);
  } catch (error) {
    throw systemError(`${folder} cannot be written: ${nearest}`, error);
  }
}

/** Whether a run wrote the file, and nobody has changed it since. */
export function isOwnOutput({ folder }: OutputFolder, path: string): boolean {
  return examine(folder, path)?.receipt !== undefined;
}

/** Whether all these outputs were written under this key and not touched since, so that a run can skip their frame. */
export function outputsAreCurrent({ folder }: OutputFolder, paths: readonly string[], key: string): boolean {
  return paths.every((path) => examine(folder, path)?.receipt?.key === key);
}

/** Clears away the temporary files of killed runs. Call it once, at the start of a run. */
export function removeAbandoned({ folder }: OutputFolder): void {
  const partial = join(folder, PARTIAL);
  for (const entry of existsSync(partial) ? readdirSync(partial) : []) {
    const written = statSync(join(partial, entry), { throwIfNoEntry: false })?.mtimeMs ?? 0;
    if (Date.now() - written > ABANDONED_AFTER_MS) rmSync(join(partial, entry), { force: true });
  }
}

export function hashBytes(bytes: Uint8Array): string {
  return createHash('sha256').update(bytes).digest('hex');
}

/** The file now at `path`, if any: its hash, and its receipt if a run wrote just these bytes there. */
function examine(folder: string, path: string): { hash: string; receipt?: Receipt } | undefined {
  const [target, receipts] = [join(folder, path), join(folder, RECEIPTS, path)];
  if (!existsSync(target)) return undefined;
  try {
    const hash = hashBytes(readFileSync(target));
    const lines = existsSync(receipts) ? readFileSync(receipts, 'utf8').split('\n') : [];
    const line = lines.find((text) => text.startsWith(`${hash} `));
    return { hash, receipt: line === undefined ? undefined : { hash, key: line.slice(hash.length + 1) } };
  } catch (error) {
    throw systemError(target, error);
  }
}

function checkReplaceable(output: OutputFolder, path: string, found: ReturnType<typeof examine>): void {
  const { folder, overwrite, option = '--out' } = output;
  if (overwrite || !found || found.receipt) return;
  const cause = existsSync(join(folder, RECEIPTS, path))
    ? 'was changed after depthcut wrote it'
    : 'was not written by depthcut';
  throw fileError(join(folder, path), `${cause}, so it is kept. Choose another ${option}, or give --overwrite.`);
}

function writeWhole(folder: string, path: string, content: Uint8Array | string, staging = PARTIAL): void {
  const [target, temporary] = [join(folder, path), join(folder, staging, `.${randomUUID()}`)];
  try {
    for (const file of [target, temporary]) mkdirSync(dirname(file), { recursive: true });
    writeFileSync(temporary, content);
    renameSync(temporary, target);
  } catch (error) {
    if (existsSync(temporary)) rmSync(temporary);
    throw systemError(target, error);
  }
}
