import { readdirSync, readFileSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { temporaryFolder } from '@depthcut/testing/node';
import { expect, it, onTestFinished } from 'vitest';
import { DiskStore } from '../src/cache/disk-store';
import { hashOf } from '@depthcut/engine/internal';

/** Room for twenty entries of one block. */
const openSettings = () => ({ folder: temporaryFolder(onTestFinished), maxBytes: 20 * 4096 });
const range = (from, to) => Array.from({ length: to - from }, (_, index) => from + index);
const held = (settings, numbers) => numbers.filter((number) => new DiskStore(settings).get(hashOf(number)) === number);

function entries({ folder }) {
  const names = readdirSync(folder, { recursive: true }).filter((name) => /[\da-f]{64}$/.test(name));
  return names.map((name) => join(folder, name));
}

/** One job: reads some numbers and writes others. It then lies an hour in the past. */
function runJob(settings, { reads = [], writes = [] }) {
  const store = new DiskStore(settings);
  store.openedAt -= 1000;
  for (const number of reads) store.get(hashOf(number));
  for (const number of writes) store.put(hashOf(number), number);
  for (const path of entries(settings)) utimesSync(path, 0, statSync(path).mtimeMs / 1000 - 3600);
}

it('gives back typed arrays and all else as they were', () => {
  const store = new DiskStore(openSettings());
  const value = { scores: new Float32Array([NaN, -0, 1.5]), nested: [{ absent: undefined }], far: Infinity };
  store.put(hashOf(1), value);
  expect(store.get(hashOf(1))).toStrictEqual(value);
  expect(store.get(hashOf(2))).toBeUndefined();
});

it.each([
  ['cut off', (bytes) => bytes.subarray(0, -1)],
  ['empty', () => ''],
  ['altered', (bytes) => bytes.fill(9, bytes.length - 1)],
])('takes an entry that is %s as absent', (_, damage) => {
  const settings = openSettings();
  runJob(settings, { writes: [1] });
  const [path] = entries(settings);
  writeFileSync(path, damage(readFileSync(path)));
  expect(new DiskStore(settings).get(hashOf(1))).toBeUndefined();
});

it('stays under its cap by dropping what was used longest ago', () => {
  const settings = openSettings();
  runJob(settings, { writes: range(0, 10) });
  runJob(settings, { writes: range(10, 20) });
  runJob(settings, { reads: [0, 1] });
  runJob(settings, { writes: range(20, 28) });
  expect(held(settings, range(0, 28))).toEqual([0, 1, ...range(10, 28)]);
});

it('keeps the first frames of a job that is too large for it, and obeys a lowered cap', () => {
  const settings = openSettings();
  runJob(settings, { writes: range(0, 50) });
  expect(entries(settings)).toHaveLength(20);
  runJob(settings, { reads: range(0, 20), writes: range(20, 50) });
  expect(held(settings, range(0, 50))).toEqual(range(0, 20));
  runJob(settings, {});
  runJob({ ...settings, maxBytes: 10 * 4096 }, { writes: [99] });
  expect(entries(settings).length).toBeLessThanOrEqual(10);
});

it('passes over what it cannot keep', () => {
  const settings = openSettings();
  new DiskStore(settings).put(hashOf(1), () => 1);
  new DiskStore(settings).put(hashOf(2), new Uint8Array(settings.maxBytes));
  expect(entries(settings)).toEqual([]);
  writeFileSync(join(settings.folder, 'file'), '');
  const blocked = new DiskStore({ ...settings, folder: join(settings.folder, 'file') });
  blocked.put(hashOf(3), 3);
  expect(blocked.get(hashOf(3))).toBeUndefined();
});

it('makes room for a checkpoint even when this job has filled the store', () => {
  const settings = openSettings();
  const store = new DiskStore(settings);
  store.openedAt -= 1000;
  for (const number of range(0, 30)) store.put(hashOf(number), number);
  for (const step of range(0, 30)) store.keep(hashOf('checkpoint'), step);
  expect(store.get(hashOf('checkpoint'))).toBe(29);
  expect(entries(settings).length).toBeLessThanOrEqual(20);
});
