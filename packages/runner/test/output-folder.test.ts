import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { datasetFiles } from '@depthcut/io/internal';
import { openDataset } from '@depthcut/io/node';
import { renderRoom } from '@depthcut/testing';
import { temporaryFolder } from '@depthcut/testing/node';
import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { exportFrames } from '../src';

const root = temporaryFolder(afterAll);
const [ONE, OTHER] = ['nyu13', 'nyu40-realtime'];
let a, b;

beforeAll(async () => {
  for (const [seed, name] of ['a', 'b'].entries()) {
    for (const { path, bytes } of await datasetFiles(name, renderRoom({ seed, width: 64, height: 48 }))) {
      mkdirSync(dirname(join(root, 'rooms', path)), { recursive: true });
      writeFileSync(join(root, 'rooms', path), bytes);
    }
  }
  [a, b] = (await openDataset(join(root, 'rooms'))).frames;
});

function folderFor(name) {
  const folder = join(root, name);
  const paths = () => readdirSync(folder, { recursive: true }).filter((path) => /^[^.].*\.\w+$/.test(path));
  return {
    folder,
    results: () =>
      paths()
        .filter((path) => path.includes('/'))
        .sort(),
    contents: () => Object.fromEntries(paths().map((path) => [path, readFileSync(join(folder, path))])),
    segment: (model, frames, { overwrite = false, exports = ['labels'], ...rest } = {}) =>
      exportFrames({
        operation: 'segment',
        frames,
        pipeline: { model, set: ['scene.focalLength=60'] },
        output: { folder, overwrite },
        exports,
        workers: 1,
        ...rest,
      }),
  };
}

const broken = (frame) => ({ ...frame, depth: join(root, 'missing.png') });

test("another model's results are never left under a new class list", async () => {
  const out = folderFor('mixed');
  await out.segment(ONE, [a, b], { exports: ['labels', 'objects', 'coco'] });
  const before = out.contents();
  await expect(out.segment(OTHER, [a])).rejects.toThrow(/labels.b\.png: is from another model.*--overwrite/);
  await out.segment(OTHER, [broken(a), broken(b)]);
  expect(out.contents()).toEqual(before);

  await out.segment(OTHER, [a, b]);
  expect([out.results(), existsSync(join(out.folder, 'coco.json'))]).toEqual([['labels/a.png', 'labels/b.png'], false]);
  await out.segment('nyu40', [a], { overwrite: true });
  expect(out.results()).toEqual(['labels/a.png']);
  await out.segment('nyu40', [b]);
  expect(out.results()).toEqual(['labels/a.png', 'labels/b.png']);
});

test('corrected labels keep their class list, even with overwrite', async () => {
  const out = folderFor('corrected');
  await out.segment(ONE, [a, b]);
  writeFileSync(join(out.folder, 'labels/b.png'), 'corrected');
  const before = out.contents();
  await expect(out.segment(OTHER, [a], { overwrite: true })).rejects.toThrow(/b\.png: is yours/);
  expect(out.contents()).toEqual(before);
});

test('a frame that fails on a rerun loses its old files', async () => {
  const out = folderFor('rerun');
  await out.segment(ONE, [a, b], { exports: ['labels', 'objects'] });
  expect((await out.segment(ONE, [a, broken(b)])).failed).toMatchObject([{ name: 'b' }]);
  expect(out.results()).toEqual(['labels/a.png', 'objects/a.json']);
});

test('a folder that cannot be written is found before any frame is read', async () => {
  writeFileSync(join(root, 'a-file'), '');
  const progress = vi.fn();
  await expect(folderFor('a-file/sub').segment(ONE, [a], { observer: { progress } })).rejects.toThrow(
    /sub: cannot be written, since .*a-file is a file/,
  );
  expect(progress).not.toHaveBeenCalled();
});

test("run.json has every frame's warnings", async () => {
  const out = folderFor('warned');
  await out.segment(
    ONE,
    [a, b].map((frame) => ({ ...frame, camera: [] })),
  );
  const { frames } = JSON.parse(out.contents()['run.json']);
  expect(frames.map(({ warnings }) => warnings)).toEqual(Array(2).fill([expect.stringContaining('No camera given')]));
});
