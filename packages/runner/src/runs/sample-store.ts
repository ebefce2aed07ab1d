import { randomUUID } from 'node:crypto';
import { closeSync, openSync, readSync, unlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { InputError, messageOf } from '@depthcut/core/internal';

export interface SampleLimits {
  /** Bytes of samples to keep in memory. The rest go to disk. */
  readonly memory: number;
  /** Where the rest go. Nothing is left there, however the process ends. */
  readonly folder: string;
}

interface Extent {
  readonly position: number;
  readonly length: number;
}

/** A list of byte strings that takes a fixed amount of memory at most, and is read synchronously. */
export class SampleStore {
  private readonly entries: (Uint8Array | Extent)[] = [];
  private bytesInMemory = 0;
  private bytesOnDisk = 0;
  private file?: number;

  constructor(private readonly limits: SampleLimits) {}

  add(bytes: Uint8Array): void {
    if (this.bytesInMemory + bytes.length <= this.limits.memory) {
      this.bytesInMemory += bytes.length;
      this.entries.push(bytes);
      return;
    }
    try {
      writeFileSync(this.spillFile(), bytes);
    } catch (error) {
      throw new InputError(`${this.limits.folder}: training samples cannot be kept there (${messageOf(error)}).`);
    }
    this.entries.push({ position: this.bytesOnDisk, length: bytes.length });
    this.bytesOnDisk += bytes.length;
  }

  get(index: number): Uint8Array {
    const entry = this.entries[index];
    if (entry instanceof Uint8Array) return entry;
    const bytes = Buffer.allocUnsafeSlow(entry.length);
    readSync(this.spillFile(), bytes, entry);
    return bytes;
  }

  close(): void {
    this.entries.length = 0;
    if (this.file !== undefined) closeSync(this.file);
    this.file = undefined;
  }

  private spillFile(): number {
    if (this.file !== undefined) return this.file;
    const path = join(this.limits.folder, `.depthcut-samples-${randomUUID()}`);
    this.file = openSync(path, 'wx+');
    // An open file with no name lives just as long as the process.
    unlinkSync(path);
    return this.file;
  }
}
