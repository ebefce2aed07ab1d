import { createRandom } from '@depthcut/core';
import { expect, test } from 'vitest';
import { encodePng } from '../src/internal';
import { importDataset, openDataset, readFrame } from '../src/node';
import { bytesOf, colorPng, greyPng, grid, npyBytes, writeFolder } from './fixtures';

const SIZE = { width: 16, height: 12 };
const pinhole = (fx) => ({ ...SIZE, fx, fy: fx, cx: 7.5, cy: 5.5 });
const steps = (x, y) => 1200 + 17 * x + 3 * y;
const floats = (unit) => npyBytes('<f4', [12, 16], Float32Array.from(grid((x, y) => steps(x, y) * unit, SIZE)));
const K = (fx) => [fx, 0, 7.5, 0, fx, 5.5, 0, 0, 1];

const CAMERAS = {
  'plain.json': pinhole(14),
  'unit.json': { depthUnit: 0.0005 },
  'up.json': { ...pinhole(15), up: [0, -1, -0.2] },
  'lens.json': { ...pinhole(13), D: [-0.3, 0.1, 0, 0, 0] },
  'rig.json': { ...pinhole(16), depthCamera: pinhole(12), depthToColor: [1, 0, 0, 0.05, 0, 1, 0, 0, 0, 0, 1, 0] },
};
const DEPTHS = [
  ['mm.png', {}],
  ['mm.png', { depthUnit: 0.002 }],
  ['mm.png', { depthUnit: 0.1 }],
  ['sun.png', { depthEncoding: 'sun' }],
  ['bytes.png', { depthUnit: 0.02 }],
  ['metres.npy', {}],
  ['mm.npy', { depthUnit: 0.001 }],
  ['mm.raw', {}],
];

test.each([1, 2, 3, 4, 5, 6])('after any imports, every frame reads as it came in (seed %i)', async (seed) => {
  const random = createRandom('imports', seed);
  const pick = (list) => list[random.below(list.length)];
  const names = ['a', 'b', 'c', 'd'];
  const depths = {
    'mm.png': greyPng(steps, SIZE),
    'sun.png': greyPng((x, y) => 8 * steps(x, y), SIZE),
    'bytes.png': encodePng({ ...SIZE, channels: 1, values: Uint8Array.from(grid((x) => 60 + x, SIZE)) }),
    'metres.npy': floats(0.001),
    'mm.npy': floats(1),
    'mm.raw': bytesOf(Uint16Array.from(grid(steps, SIZE))),
  };
  const depthPath = (kind, name) => kind.replace('.', `/${name}.`);
  const at = await writeFolder({
    ...Object.fromEntries(names.map((name) => [`${name}.png`, colorPng(SIZE)])),
    ...Object.fromEntries(Object.entries(CAMERAS).map(([name, content]) => [name, JSON.stringify(content)])),
    ...Object.fromEntries(
      names.flatMap((name) => Object.entries(depths).map(([kind, bytes]) => [depthPath(kind, name), bytes])),
    ),
  });
  const expected = {};
  let imported = 0;
  for (let round = 0; round < 20; round++) {
    const [name, [depth, options]] = [pick(names), pick(DEPTHS)];
    const camera = pick([undefined, undefined, 'tum', 'kinect', ...Object.keys(CAMERAS).map(at)]);
    const source = { color: at(`${name}.png`), depth: at(depthPath(depth, name)), camera, ...options };
    const isNew = !expected[name];
    const { frames } = await importDataset({ ...source, folder: at('out'), overwrite: random.below(3) > 0 });
    if (isNew) expect(frames).toBe(1);
    if (frames === 1) expected[name] = await readFrame(source);
    imported += frames;

    const references = (await openDataset(at('out'))).frames;
    expect(references.map((reference) => reference.name)).toEqual(Object.keys(expected).sort());
    for (const reference of references) {
      expect(await readFrame(reference)).toEqual(expected[reference.name]);
      expect(await readFrame({ color: reference.color, depth: reference.depth })).toEqual(expected[reference.name]);
    }
  }
  expect(imported).toBeGreaterThan(names.length);
});

test("a frame's own file takes what it lacks from camera.json, and a later import leaves both alone", async () => {
  const at = await writeFolder({
    'out/color/a.png': colorPng(SIZE),
    'out/depth/a.npy': floats(1),
    'out/camera.json': JSON.stringify({ ...pinhole(14), depthUnit: 0.002 }),
    'out/cameras/a.json': JSON.stringify({ up: [0, -1, 0] }),
    'b.png': colorPng(SIZE),
    'depth/b.png': greyPng(steps, SIZE),
  });
  await importDataset({ color: at('b.png'), depth: at('depth/b.png'), folder: at('out'), overwrite: true });
  const [a, b] = await Promise.all((await openDataset(at('out'))).frames.map(readFrame));
  expect([a.camera, a.depth[0], b.depth[0]]).toEqual([
    { ...pinhole(14), up: [0, -1, 0] },
    Math.fround(2.4),
    Math.fround(1.2),
  ]);
});

test("BOP's scene gives each frame its camera and unit, in an import and alone", async () => {
  const entries = [0, 1, 12].map((frame) => [frame, { cam_K: K(14 + frame), depth_scale: frame === 12 ? 1 : 0.1 }]);
  const at = await writeFolder({
    'scene_camera.json': JSON.stringify(Object.fromEntries(entries)),
    'other.png': colorPng(SIZE),
    ...Object.fromEntries(
      ['000000', '000001', '000012'].flatMap((name) => [
        [`rgb/${name}.png`, colorPng(SIZE)],
        [`depth/${name}.png`, greyPng(() => 6800, SIZE)],
      ]),
    ),
  });
  const facts = ({ camera, depth }) => [camera.fx, Number(depth[0].toFixed(2))];
  const camera = at('scene_camera.json');
  await importDataset({ sources: [at()], color: 'rgb/*.png', depth: 'depth/*.png', camera, folder: at('out') });
  const frames = await Promise.all((await openDataset(at('out'))).frames.map(readFrame));
  expect(frames.map(facts)).toEqual([
    [14, 0.68],
    [15, 0.68],
    [26, 6.8],
  ]);
  const depth = at('depth/000001.png');
  expect(facts(await readFrame({ color: at('rgb/000001.png'), depth }))).toEqual([15, 0.68]);
  await expect(readFrame({ color: at('other.png'), depth, camera })).rejects.toThrow(
    /one for each frame.*none for .*other.png/,
  );
});
