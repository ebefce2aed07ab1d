import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

/** The part of vitest's test context that is used here. */
export interface Skippable {
  skip(condition: boolean, note?: string): void;
}

/** Beside the repository. The entry lies four folders deep in it, as a source and when built; this file may not. */
const SHARED = fileURLToPath(new URL('../../../../../shared', import.meta.resolve('@depthcut/testing/node')));

/** Skips the running test unless something that npm cannot install is there, and says how to get it. */
export function requireOrSkip(test: Skippable, present: boolean, what: string, howToGet: string): void {
  test.skip(!present, `needs ${what}: ${howToGet}`);
}

/** The full path of a file or folder under `../shared`. Skips the running test if it is not there. */
export function requireShared(test: Skippable, path: string): string {
  const found = join(SHARED, path);
  const howToGet = 'put the data in a folder named "shared" beside the repository (see packages/testing/README.md)';
  requireOrSkip(test, existsSync(found), `../shared/${path}`, howToGet);
  return found;
}
