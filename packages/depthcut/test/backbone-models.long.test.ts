// These fetch the small backbone into the user's folder of assets, if it is not there.
import { DINOV2_WEIGHTS } from '../../backbone/src/internal';
import { readFileSync } from 'node:fs';
import { readIds } from '@depthcut/io/node';
import { defaultHost } from '@depthcut/presets';
import { renderRoom } from '@depthcut/testing';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { Workspace } from '../../../apps/cli/test/workspace';
import { load, readFrame, train } from '../src/node';
import { compare, futons } from './adding-classes';

const space = new Workspace();
const room = renderRoom({ seed: 4, width: 320, height: 240 });
const agreement = (labels, others) => labels.filter((id, pixel) => id === others[pixel]).length / labels.length;
let medium;

beforeAll(async () => {
  const path = await (await defaultHost.get('assets')).fetch(DINOV2_WEIGHTS.small);
  space.write(`assets/${DINOV2_WEIGHTS.small.sha256}`, readFileSync(path));
  space.env.DEPTHCUT_ASSETS = space.path('assets');
  await space.addRooms('rooms', [1, 2, 3]);
  await space.addRooms('others', [4, 5]);
  medium = await load('nyu40-medium');
}, 600_000);
afterAll(() => medium.dispose());

test('nyu40-medium labels the rendered room, also with half of its depth gone', async () => {
  const { frame, truth } = room;
  const holed = { ...frame, depth: frame.depth.map((z, pixel) => (pixel % frame.width < frame.width / 2 ? 0 : z)) };
  expect(agreement((await medium.segment(frame)).labels, truth.labels)).toBeGreaterThan(0.75);
  expect(agreement((await medium.segment(holed)).labels, truth.labels)).toBeGreaterThan(0.7);
});

test('colour alone gives the same labels in the library, the command and the service, and objects with no box', async () => {
  const color = 'others/color/r4.png';
  const { labels, objects } = await medium.segment(await readFrame({ color: space.path(color) }));
  expect(agreement(labels, (await readIds(space.path('others/labels/r4.png'))).ids)).toBeGreaterThan(0.6);
  expect(new Set(objects.map(({ box }) => box))).toEqual(new Set([null]));

  await space.succeed(`segment ${color} --model nyu40-medium --out plain`);
  expect((await readIds(space.path('plain/labels/r4.png'))).ids).toEqual(labels);

  const service = space.start(
    'serve --port 0 --workers 1 --model nyu40-medium --camera others/camera.json',
    onTestFinished,
  );
  const [url] = await service.says(/http:\/\/127\.0\.0\.1:\d+/);
  const body = new FormData();
  body.append('color', new Blob([space.read(color)]));
  const answer = await fetch(`${url}/v1/segment/labels`, { method: 'POST', body });
  expect(Buffer.from(await answer.arrayBuffer())).toEqual(space.read('plain/labels/r4.png'));
});

test('colour alone is refused where depth is needed', async () => {
  await space.refuse('segment others/color/r4.png --out refused', 1, 'no depth', 'nyu40-medium');
  await space.refuse('segment others/color/r4.png --model nyu40-medium --export ply --out refused', 1, 'no depth');
});

test('train starts from nyu40-medium, gives the same file on any number of threads, and its model takes colour alone', async () => {
  const record = await space.json('train rooms --out 1.model --workers 1');
  expect(record).toMatchObject({
    from: 'nyu40-medium',
    reused: expect.arrayContaining(['descriptors.convnet.backbone']),
  });
  await space.succeed('train rooms --out 2.model --workers 2');
  expect(space.read('1.model').equals(space.read('2.model'))).toBe(true);
  expect((await space.json('evaluate others --model 1.model')).pixelAccuracy).toBeGreaterThan(0.9);
  await space.succeed('segment others/color/r4.png --model 1.model --out own');
  await space.refuse('studio --model 1.model --port 0', 2, 'dinov2', '--from nyu40');
});

test('offline and with no weights, train stops, and takes no weaker model', async () => {
  const offline = new Workspace({ whenDone: onTestFinished });
  Object.assign(offline.env, {
    HF_HUB_OFFLINE: '1',
    HF_HOME: offline.path('hub'),
    DEPTHCUT_ASSETS: offline.path('assets'),
  });
  await offline.refuse(`train ${space.path('rooms')} --out my.model`, 1, DINOV2_WEIGHTS.small.address);
  await offline.succeed(`train ${space.path('rooms')} --from nyu40 --out my.model`);
});

test('a class that is painted alone is added to nyu40-medium, which keeps the others', async () => {
  const { dataset, unseen } = await futons('nyu40-medium');
  const extended = await load(await train(dataset, { workers: 1 }));
  onTestFinished(() => extended.dispose());
  const [before, after] = [await medium.segment(unseen.frame), await extended.segment(unseen.frame)];
  const { overlap, unchanged } = compare(before.labels, after.labels, unseen.labels);
  expect(overlap).toBeGreaterThan(0.8);
  expect(unchanged).toBeGreaterThan(0.97);
});
