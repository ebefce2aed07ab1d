// What an output folder remembers of its frames, so that a run carries on there whatever the cache still holds.
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { InputError } from '@depthcut/core';
import { encodeEntry, outputsAreCurrent, readEntry, type OutputFolder } from '@depthcut/io/internal/node';

interface Written {
  /** Within the output folder. */
  readonly outputs: readonly string[];
}

function notePath({ folder }: OutputFolder, frame: string): string {
  return join(folder, '.depthcut', 'frames', frame);
}

/** What was noted under this key, if all the frame's files are still as they were written then. */
export function findFinished<Note extends Written>(output: OutputFolder, frame: string, key: string): Note | undefined {
  const note = readEntry(key, notePath(output, frame)) as Note | undefined;
  return note && outputsAreCurrent(output, note.outputs, key) ? note : undefined;
}

export function noteFinished(output: OutputFolder, frame: string, key: string, note: Written): void {
  const path = notePath(output, frame);
  try {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, encodeEntry(key, note));
  } catch (cause) {
    throw new InputError(`${path}: cannot be written (${(cause as Error).message}).`, { cause });
  }
}
