import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { requirePython, requireShared } from '@depthcut/testing/node';
import { expect, test } from 'vitest';
import { fitCamera } from '../src/internal';
import { importDataset, inspectFrame, openDataset, readCamera, readClasses, readFrame, readTruth } from '../src/node';
import { bytesOf, writeFolder } from './fixtures';

const TIMEOUT = { timeout: 60_000 };

test.for([
  ['tum', 'color.png', 'depth.png', 'tum', 2.4, 525],
  ['sun', 'color.jpg', 'depth.png', 'sun3d', 2.7, 570.3],
  ['realsense', '000000-color.png', '000000-depth.png', 'camera_params.json', 0.9, 612.937],
  ['exr', '000000080-opaque-rgb-img.jpg', '000000080-opaque-depth-img.exr', 'camera_intrinsics.yaml', 0.6, 921],
  ['npy', 'color_0.png', 'depth_0.npy', 'primesense.intr', 0.7, 525],
  ['pgm', 'color.jpg', 'depth.pgm', '../cameras/3x3.txt', 2.9, 585],
  ['tiff', 'color.tiff', 'depth.tiff', '../cameras/open3d_primesense.json', 0.9, 525],
])(
  'the %s sample is read at its distance, with its camera',
  TIMEOUT,
  async ([folder, color, depth, camera, median, fx], context) => {
    const at = (name) => requireShared(context, `samples/${folder}/${name}`);
    const facts = await inspectFrame({
      color: at(color),
      depth: at(depth),
      camera: camera.includes('.') ? at(camera) : camera,
    });
    expect(facts).toMatchObject({ depth: { median: expect.closeTo(median, 1) }, camera: { fx }, warnings: [] });
  },
);

test('the TUM and SUN samples are refused without their unit, which is named', async (context) => {
  const read = (folder, color) =>
    readFrame({
      color: requireShared(context, `samples/${folder}/${color}`),
      depth: requireShared(context, `samples/${folder}/depth.png`),
    });
  await expect(read('tum', 'color.png')).rejects.toThrow('--depth-unit 0.0002');
  await expect(read('sun', 'color.jpg')).rejects.toThrow('--depth-encoding sun');
});

test('the compressed cloud is the same frame as the TIFF pair', TIMEOUT, async (context) => {
  const samples = requireShared(context, 'samples');
  const cloud = await readFrame({ color: join(samples, 'pcd/organised-compressed.pcd') });
  const pair = await readFrame({ color: join(samples, 'tiff/color.tiff'), depth: join(samples, 'tiff/depth.tiff') });
  expect(cloud.depth.every((metres, pixel) => Math.abs(metres - pair.depth[pixel]) < 1e-4)).toBe(true);
  expect(bytesOf(cloud.color).equals(pair.color)).toBe(true);
  expect(cloud.camera).toMatchObject({ fx: expect.closeTo(525), cx: expect.closeTo(320), cy: expect.closeTo(240) });
});

test.for([
  ['realsense.json', 607.56, undefined],
  ['ros_camera_info.json', 517.62, undefined],
  ['ros_camera_info.yaml', 1168.68, -1.04482],
])('the camera in %s is read', async ([name, fx, k1], context) => {
  const camera = await readCamera(requireShared(context, `samples/cameras/${name}`));
  const fitted = fitCamera(camera, { name: 'a.png', width: 640, height: 480 });
  expect([fitted.fx, fitted.distortion?.[0]]).toEqual([expect.closeTo(fx), k1]);
});

test("NYU's own files give the standard class lists", TIMEOUT, async (context) => {
  const [nyu, mat] = ['nyu', 'samples/nyu-mat'].map((path) => requireShared(context, path));
  const at = await writeFolder();
  const sources = ['two-frames-v73', 'splits', 'classMapping40', 'class13Mapping'].map((name) =>
    join(mat, `${name}.mat`),
  );
  expect(await importDataset({ sources, folder: at() })).toMatchObject({ frames: 2, problems: [] });
  for (const list of ['classes.csv', 'classes/nyu13.csv']) {
    expect((await readClasses(at(list))).classOfStored).toEqual((await readClasses(join(nyu, list))).classOfStored);
  }
  expect(readFileSync(at('splits/test.txt'), 'utf8')).toBe('0001\n0002\n');
});

test("NYU's objects are those of the independent scorer", TIMEOUT, async (context) => {
  const [nyu, tools] = ['nyu', 'tools'].map((path) => requireShared(context, path));
  const python = requirePython(context, ['numpy', 'scipy', 'PIL']);
  const dataset = await openDataset(nyu, { split: 'fit' });
  const [frames, table] = [dataset.frames.slice(0, 5), await dataset.readClasses()];
  const at = await writeFolder(
    Object.fromEntries(
      frames.map((frame) => [frame.name, readTruth(frame, table).then(({ objects }) => bytesOf(objects))]),
    ),
  );
  const code = `
import sys, pathlib, numpy
tools, nyu, ours = sys.argv[1:]
sys.path.insert(0, tools)
from score import objects_of
print(sum((objects_of(pathlib.Path(nyu), path.name).ravel() == numpy.fromfile(path, '<i4')).all() for path in pathlib.Path(ours).iterdir()))`;
  expect(python('-B', '-c', code, tools, nyu, at()).trim()).toBe('5');
});
