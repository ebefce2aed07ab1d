import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** A new empty folder. `whenDone` is vitest's `onTestFinished` or `afterAll`, and is handed its removal. */
export function temporaryFolder(whenDone: (cleanUp: () => void) => void): string {
  const folder = mkdtempSync(join(tmpdir(), 'depthcut-test-'));
  whenDone(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}
