import { join } from 'node:path';
import { readFrame } from '@depthcut/io/node';
import { renderRoom } from '@depthcut/testing';
import { requireShared } from '@depthcut/testing/node';
import { expect, test } from 'vitest';
import { loadPipeline } from '../src';

const { frame } = renderRoom({ width: 320, height: 240 });

test.each(['nyu40', 'nyu40-realtime', 'nyu13'])('%s lists the bed by default, and leaves out noise', async (model) => {
  const pipeline = await loadPipeline({ model });
  const [all, usual] = [await pipeline.segment(frame, { minScore: 0 }), await pipeline.segment(frame)];
  expect(usual.objects).toEqual(all.objects.filter(({ score }) => score >= 0.05));
  expect(usual.objects.find(({ className }) => className === 'bed').score).toBeGreaterThan(0.2);
  expect(usual.labels.every((id, pixel) => id === all.labels[pixel])).toBe(true);
});

test("a chair's box is a chair's size, though colour and depth are not registered", async (context) => {
  const stem = join(requireShared(context, 'kitchen'), 'frame-000340');
  const read = await readFrame({ color: `${stem}.color.jpg`, depth: `${stem}.depth.png` });
  const camera = { ...read.camera, fx: 585, fy: 585, cx: 320, cy: 240 };
  const { objects } = await (await loadPipeline()).segment({ ...read, camera }, { only: ['chair'] });
  expect(objects[0].box.size[0]).toBeCloseTo(0.46, 1);
});

test.each([1, 5, 170])('a %i° lens gets the superpixels that were asked for', async (degrees) => {
  const focal = 160 / Math.tan((degrees * Math.PI) / 360);
  const pipeline = await loadPipeline({ model: null });
  const { count } = await pipeline.superpixels({ ...frame, camera: { ...frame.camera, fx: focal, fy: focal } });
  expect(Math.abs(count - 1000)).toBeLessThan(60);
});
