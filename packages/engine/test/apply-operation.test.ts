import { loadPipeline } from '@depthcut/presets';
import { renderRoom } from '@depthcut/testing';
import { expect, test } from 'vitest';
import { applyOperation } from '../src';

const pipeline = await loadPipeline({ set: ['scene.maxEnlargement=1', 'superpixels.count=300'] });
const { frame } = renderRoom({ width: 160, height: 120 });
const cache = new Map();
const apply = (request) => applyOperation(pipeline, frame, request, cache);
const parse = (bytes) => JSON.parse(Buffer.from(bytes).toString());

test('a filter holds for every export that has objects, as in the library, and for no pixel label', async () => {
  const exports = ['labels', 'confidence', 'objects', 'instances', 'coco', 'ply'];
  const filter = { minScore: 0.2, only: ['bed'] };
  const all = await apply({ operation: 'segment', exports, minScore: 0 });
  const { files, summary, cocoObjects } = await apply({ operation: 'segment', exports, ...filter });
  const { objects, instances } = await pipeline.segment(frame, filter);

  expect(all.summary.objects).toBeGreaterThan(3);
  expect(summary).toEqual({ ...all.summary, objects: 1 });
  for (const list of [parse(files.objects), cocoObjects])
    expect(list).toMatchObject([{ id: 1, class: 'bed', area: objects[0].area }]);
  expect(files.instances).not.toEqual(all.files.instances);
  const measured = instances.filter((_, pixel) => frame.depth[pixel] > 0);
  const vertices = Buffer.from(files.ply.subarray(-19 * measured.length));
  expect(measured.every((id, vertex) => vertices.readUInt16LE(19 * vertex + 17) === id)).toBe(true);
  expect([files.labels, files.confidence]).toEqual([all.files.labels, all.files.confidence]);
});

test('top gives as many proposals as were asked for, or the whole pool and a warning', async () => {
  const propose = async (top?: number) => {
    const { files, summary, warnings } = await apply({ operation: 'propose', exports: ['proposals'], top });
    return { proposals: parse(files.proposals), count: summary.proposals, warnings };
  };
  const [usual, more, all] = [await propose(), await propose(400), await propose(1e9)];
  const pool = await pipeline.open(frame, { cache }).get('pool');
  expect(usual).toMatchObject({ count: 300, warnings: [] });
  expect(more).toMatchObject({ count: 400, proposals: { length: 400 }, warnings: [] });
  expect(more.proposals.slice(0, 300)).toEqual(usual.proposals);
  expect(all).toMatchObject({ count: pool.count, proposals: { length: pool.count } });
  expect(all.warnings).toEqual([expect.stringContaining('fewer than the 1000000000')]);
});
