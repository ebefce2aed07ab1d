import { collectInMemory, createRandom, trainModel } from '@depthcut/core';
import { scoreLabels, tallyLabels } from '@depthcut/metrics';
import { renderRoom } from '@depthcut/testing';
import { expect, test } from 'vitest';
import { loadModel, loadPipeline } from '../src';

const SIZE = { width: 160, height: 120 };

async function trainAndScore(classes, training, unseen) {
  const { registry, config } = await loadPipeline({ model: null });
  const collect = collectInMemory(registry, (name) => training[name]);
  const model = await trainModel({
    registry,
    config,
    classes,
    frames: Object.keys(training),
    collect,
    from: await loadModel('nyu40'),
  });
  expect(model.training.reused).toEqual(['boundaries', 'descriptors.convnet.backbone', 'ranker']);
  const pipeline = await loadPipeline({ model });
  const tallies = [];
  for (const { frame, truth } of unseen) tallies.push(tallyLabels((await pipeline.segment(frame)).labels, truth));
  return scoreLabels(tallies, classes);
}

test('five frames with a scribble on every twelfth row teach classes of new names', async () => {
  const rooms = [1, 2, 3, 4, 5, 6, 7].map((seed) => renderRoom({ seed, ...SIZE }));
  const scribble = (ids) => ids.map((id, pixel) => (Math.floor(pixel / SIZE.width) % 12 === 6 ? id : 0));
  const training = rooms.slice(0, 5).map(({ frame, truth }) => ({
    frame,
    truth: { ...truth, labels: scribble(truth.labels), objects: scribble(truth.objects) },
  }));
  const classes = rooms[0].classes.map((info) => ({ ...info, name: `my ${info.name}` }));
  expect((await trainAndScore(classes, training, rooms.slice(5))).pixelAccuracy).toBeGreaterThan(0.85);
});

/** A camera looks down at a table, from any distance and a little askew. Mats and boxes differ only in height. */
function tableTop(seed) {
  const random = createRandom(seed);
  const camera = { ...SIZE, fx: 130, fy: 130, cx: 79.5, cy: 59.5 };
  const [distance, slope] = [0.6 + 0.5 * random.next(), 0.05 + 0.2 * random.next()];
  const things = [0, 1, 2, 3].map((place) => ({
    left: 15 + 70 * (place % 2) + random.below(25),
    top: 10 + 55 * (place >> 1) + random.below(15),
    tall: random.below(2),
    color: [random.below(256), random.below(256), random.below(256)],
  }));
  const objects = new Int32Array(160 * 120).map((_, pixel) => {
    const [x, y] = [pixel % 160, Math.floor(pixel / 160)];
    return 2 + things.findIndex(({ left, top }) => x >= left && x < left + 32 && y >= top && y < top + 28);
  });
  const labels = Uint16Array.from(objects, (object) => (object === 1 ? 1 : 2 + things[object - 2].tall));
  const color = Uint8Array.from([...objects].flatMap((object) => things[object - 2]?.color ?? [150, 120, 90]));
  const depth = Float32Array.from(labels, (id, pixel) => {
    const row = (Math.floor(pixel / 160) - camera.cy) / camera.fy;
    return (distance - [0, 0, 0.005, 0.1][id]) / (1 + slope * row) + 0.001 * random.normal();
  });
  return { frame: { ...SIZE, camera, color, depth }, truth: { ...SIZE, labels, objects, objectCount: 5 } };
}

test('a camera that looks down at a table tells things apart by their height above it', async () => {
  const classes = ['table', 'mat', 'box'].map((name, index) => ({
    id: index + 1,
    name,
    color: '#808080',
    object: index > 0,
  }));
  const { meanIoU } = await trainAndScore(classes, [1, 2, 3, 4, 5, 6].map(tableTop), [7, 8, 9].map(tableTop));
  expect(meanIoU).toBeGreaterThan(0.9);
});
