import { turnCamera, turnImage, turnSize } from '@depthcut/geometry/internal';
import { openDataset, readLabelledFrame } from '@depthcut/io/node';
import { scoreLabels, tallyLabels } from '@depthcut/metrics';
import { renderRoom } from '@depthcut/testing';
import { requireShared } from '@depthcut/testing/node';
import { expect, test } from 'vitest';
import { loadModel, loadPipeline, SHIPPED_MODELS } from '../src';

const pipeline = await loadPipeline();
const room = renderRoom({ width: 320, height: 240 });
const agreement = (labels, others) => labels.filter((id, pixel) => id === others[pixel]).length / labels.length;

test.each(Object.keys(SHIPPED_MODELS))(
  '%s was trained on the train split alone, and fits the stages of today',
  async (name) => {
    const model = await loadModel(name);
    expect(model.training).toMatchObject({
      frames: 795,
      command: expect.stringContaining('../shared/nyu --split train '),
    });
    (await loadPipeline({ model })).check('labelling');
  },
);

test('nyu40 labels the rendered room, and finds its bed', async () => {
  const { labels, objects } = await pipeline.segment(room.frame);
  expect(agreement(labels, room.truth.labels)).toBeGreaterThan(0.75);
  const [length, height] = objects.find(({ className }) => className === 'bed').box.size;
  expect([length, height]).toEqual([expect.closeTo(2, 0), expect.closeTo(0.7, 0)]);
});

test('nyu40 keeps its accuracy on NYU frames that it was trained on', async (context) => {
  const dataset = await openDataset(requireShared(context, 'nyu'), { split: 'val' });
  const table = await dataset.readClasses();
  const tallies = [];
  for (const reference of dataset.frames.filter((_, index) => index % 20 === 0)) {
    const { frame, truth } = await readLabelledFrame(reference, table);
    tallies.push(tallyLabels((await pipeline.segment(frame)).labels, truth));
  }
  expect(scoreLabels(tallies, table.classes).pixelAccuracy).toBeGreaterThan(0.82);
});

test.each([1, 2, 3])(
  'a camera turned %i quarters gives the same labels once it says which way is up',
  async (turns) => {
    const { frame } = room;
    const upright = { ...frame, camera: { ...frame.camera, up: room.up } };
    const turned = {
      ...turnSize(frame, turns),
      color: turnImage(frame.color, frame, turns),
      depth: turnImage(frame.depth, frame, turns),
      camera: turnCamera(upright.camera, turns),
    };
    const expected = turnImage((await pipeline.segment(upright)).labels, frame, turns);
    expect(agreement((await pipeline.segment(turned)).labels, expected)).toBeGreaterThan(0.99);
  },
);

test.each([
  [1, 1],
  [1, 50],
  [50, 1],
  [3, 2],
])('a frame of %i×%i gets a class for every pixel', async (width, height) => {
  const { labels } = await pipeline.segment(renderRoom({ width, height }).frame);
  expect(labels.filter((id) => id >= 1 && id <= 40)).toHaveLength(width * height);
});

test.each(['rgb', 'euclidean', 'reverse-gaussian'])(
  'graph superpixels with the %s weight work with the shipped model',
  async (weight) => {
    const swapped = await loadPipeline({ config: 'rgbd-graph', set: [`superpixels.weight=${weight}`] });
    expect(agreement((await swapped.segment(room.frame)).labels, room.truth.labels)).toBeGreaterThan(0.55);
  },
);
