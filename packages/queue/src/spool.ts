import { randomUUID } from 'node:crypto';
import { mkdirSync, readdirSync, readFileSync, rmSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { InputError, messageOf } from '@depthcut/core/internal';
import { decodeEntry, encodeEntry } from '@depthcut/io/internal/node';
import type { Parcel } from './protocol';

const PREFIX = '.depthcut-queue-';
const SPOOL_NAME = /^\.depthcut-queue-[\da-f-]{36}$/;
/** Anything larger goes by file. */
const MAX_INLINE_BYTES = 4096;
/** Long enough for the clocks of a file server and its clients to disagree. */
const ABANDONED_AFTER_MS = 10 * 60_000;

/** A run's hidden folder on the shared file system, for what is too large for Redis: weights, samples and tallies. */
export class Spool {
  readonly path: string;

  constructor(
    private readonly folder: string,
    private readonly run: string,
  ) {
    this.path = join(folder, PREFIX + run);
  }

  /** Makes the folder, or marks it as still in use. */
  hold(): void {
    try {
      mkdirSync(this.path, { recursive: true });
      utimesSync(this.path, new Date(), new Date());
    } catch (error) {
      throw new InputError(
        `${this.folder}: --queue keeps the workers' files in the current folder, but cannot write there (${messageOf(error)}).`,
      );
    }
  }

  remove(): void {
    rmSync(this.path, { recursive: true, force: true, maxRetries: 2 });
  }

  /** Clears away the spools of killed runs. */
  removeAbandoned(): void {
    for (const name of readdirSync(this.folder).filter((entry) => SPOOL_NAME.test(entry))) {
      const usedAt = statSync(join(this.folder, name), { throwIfNoEntry: false })?.mtimeMs ?? Infinity;
      if (Date.now() - usedAt > ABANDONED_AFTER_MS) new Spool(this.folder, name.slice(PREFIX.length)).remove();
    }
  }

  /** Returns the new file's name. */
  write(value: unknown): string {
    return this.writeBytes(encodeEntry(this.run, value));
  }

  read(file: string): unknown {
    const path = join(this.path, basename(file));
    const value = decodeEntry(this.run, readFileSync(path));
    if (value === undefined) throw new InputError(`${path}: is damaged.`);
    return value;
  }

  pack(value: unknown): Parcel {
    const bytes = encodeEntry(this.run, value);
    return bytes.length > MAX_INLINE_BYTES
      ? { file: this.writeBytes(bytes) }
      : { inline: Buffer.from(bytes).toString('base64') };
  }

  /** Also removes the parcel's file. */
  unpack(parcel: Parcel): unknown {
    if ('inline' in parcel) return decodeEntry(this.run, Buffer.from(parcel.inline, 'base64'));
    const value = this.read(parcel.file);
    rmSync(join(this.path, basename(parcel.file)));
    return value;
  }

  private writeBytes(bytes: Uint8Array): string {
    const file = randomUUID();
    try {
      writeFileSync(join(this.path, file), bytes);
    } catch (error) {
      throw new InputError(`${this.path}: cannot be written (${messageOf(error)}).`);
    }
    return file;
  }
}
