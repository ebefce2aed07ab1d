import {
  appendFileSync,
  mkdirSync,
  readdirSync,
  renameSync,
  rmSync,
  statSync,
  truncateSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { sumOf } from '@depthcut/core/internal';
import { hashOf, type CacheStore } from '@depthcut/engine/internal';
import { encodeEntry, readEntry } from '@depthcut/io/internal/node';
import { thisBuild } from './build';
import { loadedSource, undeclaredFiles } from './plugin-source';
import type { CacheSettings } from './settings';

/** A file takes up whole blocks. */
const BLOCK_BYTES = 4096;
/** A full store is cut back to this share of its cap, so that it is seldom listed. */
const SHARE_AFTER_TRIM = 0.8;
/** Entries lie in folders named by their key's first digits. */
const SHARD_DIGITS = 2;
const ENTRY_NAME = /^[\da-f]{2}[\\/][\da-f]{64}$/;

const blocksOf = (bytes: number): number => Math.ceil(bytes / BLOCK_BYTES);

/**
 * Values by SHA-256 key, in a folder of capped size that any number of threads and processes may share. It never fails:
 * what cannot be read is absent, and what cannot be written is not kept.
 *
 * The length of the file `usage` is the number of blocks in use. Appending to it is atomic, and asking costs one `stat`.
 */
export class DiskStore implements CacheStore {
  readonly undeclaredOf = undeclaredFiles;
  private readonly folder: string;
  private readonly usage: string;
  private readonly maxBlocks: number;
  private readonly maxEntryBytes: number;
  private readonly openedAt = Date.now();
  private full = false;

  constructor({ folder, maxBytes }: CacheSettings) {
    this.folder = join(folder, 'results');
    this.usage = join(this.folder, 'usage');
    this.maxBlocks = Math.floor(maxBytes / BLOCK_BYTES);
    this.maxEntryBytes = (1 - SHARE_AFTER_TRIM) * maxBytes;
  }

  codeOf(plugins: readonly string[]): unknown {
    return [thisBuild(), plugins.map((address) => loadedSource(address).code)];
  }

  get(key: string): unknown {
    const value = readEntry(key, this.pathOf(key));
    if (value !== undefined) attempt(() => utimesSync(this.pathOf(key), new Date(), new Date()));
    return value;
  }

  /** A value that is too large for the store is passed over, as is one that is not plain data. */
  put(key: string, value: unknown): void {
    if (this.full) return;
    const path = this.pathOf(key);
    const written = attempt(() => {
      const bytes = encodeEntry(key, value);
      if (bytes.length > this.maxEntryBytes) return;
      mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
      if (this.reserve(blocksOf(bytes.length))) writeFileSync(path, bytes);
    });
    if (!written) attempt(() => rmSync(path));
  }

  /** For what is worth more than any other entry: it makes room even in a full store, and replaces its key's in one step. */
  keep(key: string, value: unknown): void {
    const [path, draft] = [this.pathOf(key), this.pathOf(hashOf(key, 'draft'))];
    attempt(() => {
      const bytes = encodeEntry(key, value);
      if (bytes.length > this.maxEntryBytes) return;
      for (const file of [path, draft]) mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
      if (!this.reserve(blocksOf(bytes.length), Infinity)) return;
      writeFileSync(draft, bytes);
      renameSync(draft, path);
    });
  }

  private pathOf(key: string): string {
    return join(this.folder, key.slice(0, SHARD_DIGITS), key);
  }

  private reserve(blocks: number, sparedFrom = this.openedAt): boolean {
    const fits = (): boolean => (statSync(this.usage, { throwIfNoEntry: false })?.size ?? 0) + blocks <= this.maxBlocks;
    if (!fits()) this.trim(Math.floor(SHARE_AFTER_TRIM * this.maxBlocks), sparedFrom);
    if (!fits()) return false;
    appendFileSync(this.usage, Buffer.alloc(blocks));
    return true;
  }

  /**
   * Removes the entries that were used longest ago, but none used since `sparedFrom`. By sparing its own, a job too large
   * for the store keeps its first frames; were it to keep its last, a rerun would push each out before reaching it.
   */
  private trim(target: number, sparedFrom: number): void {
    // Set first, so that other writers do not trim too.
    appendFileSync(this.usage, '');
    truncateSync(this.usage, target);
    const entries = this.list().sort((first, second) => first.usedAt - second.usedAt);
    let held = sumOf(entries, ({ blocks }) => blocks);
    for (const { path, blocks, usedAt } of entries) {
      if (held <= target || usedAt >= sparedFrom) break;
      rmSync(path, { force: true });
      held -= blocks;
    }
    this.full = held > target;
    if (this.full) appendFileSync(this.usage, Buffer.alloc(held - target));
  }

  private list(): { path: string; blocks: number; usedAt: number }[] {
    const names = readdirSync(this.folder, { recursive: true, encoding: 'utf8' });
    return names
      .filter((name) => ENTRY_NAME.test(name))
      .flatMap((name) => {
        const path = join(this.folder, name);
        const stats = statSync(path, { throwIfNoEntry: false });
        return stats ? { path, blocks: blocksOf(stats.size), usedAt: stats.mtimeMs } : [];
      });
  }
}

function attempt(work: () => void): boolean {
  try {
    work();
    return true;
  } catch {
    return false;
  }
}
