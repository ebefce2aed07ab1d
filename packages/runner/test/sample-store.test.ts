import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { temporaryFolder } from '@depthcut/testing/node';
import { expect, it, onTestFinished } from 'vitest';
import { SampleStore } from '../src/runs/sample-store';

const entries = [40, 0, 70, 10, 5000, 3].map((length) => new Uint8Array(length).map((_, at) => length + at));

it.each([0, 60, Infinity])('gives back every entry, in any order, with %d bytes of memory', (memory) => {
  const folder = temporaryFolder(onTestFinished);
  const store = new SampleStore({ memory, folder });
  onTestFinished(() => store.close());
  for (const entry of entries) store.add(entry);
  for (const index of [4, 0, 5, 2, 1, 3, 4]) expect([...store.get(index)]).toEqual([...entries[index]]);
  const held = entries.filter((entry, index) => store.get(index) === entry);
  expect(held.reduce((bytes, { length }) => bytes + length, 0)).toBeLessThanOrEqual(memory);
  expect(readdirSync(folder)).toEqual([]);
});

it('names the folder that it cannot write to', () => {
  const folder = join(temporaryFolder(onTestFinished), 'absent');
  expect(() => new SampleStore({ memory: 0, folder }).add(entries[0])).toThrow(`${folder}: training samples`);
});
