import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';

export const ROOT = resolve(import.meta.dirname, '../../..');
export const SHARED = resolve(ROOT, '../shared');
export const NYU = join(SHARED, 'nyu');

const scratch = mkdtempSync(join(tmpdir(), 'depthcut-bench-'));
process.on('exit', () => rmSync(scratch, { recursive: true, force: true }));

/** A new folder that is removed when the benchmark ends. */
export function scratchFolder(): string {
  return mkdtempSync(join(scratch, 'folder-'));
}
