import { regionsFromMembers } from '@depthcut/core';
import { buildSuperpixels } from '@depthcut/superpixels';
import { expect, test } from 'vitest';
import { voteStage } from '../src/vote/stage';

// Five superpixels of 2×2 pixels in a row; the fourth has no depth.
const size = { width: 10, height: 2 };
const outlines = { ...size, count: 5, labels: new Int32Array(20).map((_, pixel) => (pixel % 10) >> 1) };
const camera = { ...size, fx: 10, fy: 10, cx: 4.5, cy: 0.5 };
const frame = {
  ...size,
  camera,
  depth: Float32Array.from(outlines.labels, (superpixel) => (superpixel === 3 ? 0 : 2)),
};
const room = {
  axes: [
    [1, 0, 0],
    [0, -1, 0],
    [0, 0, -1],
  ],
};
const classes = [
  { id: 7, name: 'wall', object: false },
  { id: 300, name: 'chair', object: true },
];

const scored = (entries, priors) => ({
  regions: regionsFromMembers(
    entries.map(([members]) => members),
    5,
  ),
  scores: {
    rows: entries.length,
    columns: 2,
    values: Float32Array.from(entries.flatMap(([, chair]) => [1 - chair, chair])),
  },
  quality: Float32Array.from(entries, ([, , quality]) => quality),
  priors,
});
const resolve = (evidence, options = {}, inputs = {}) =>
  voteStage.create(voteStage.options.parse(options), { classes })({
    evidence: { dense: [], ...evidence },
    frame,
    view: frame,
    room,
    outlines,
    superpixels: buildSuperpixels(outlines),
    ...inputs,
  });
const bySuperpixel = (pixels) => [0, 2, 4, 6, 8].map((pixel) => pixels[pixel]);

test('regions vote by quality and size, and an uncovered superpixel follows its neighbour', () => {
  const { labels, confidence } = resolve({
    regions: scored([
      [[0, 1, 2, 3], 0.1, 0.5],
      [[3], 0.9, 0.8],
    ]),
  });
  expect(bySuperpixel(labels)).toEqual([7, 7, 7, 300, 300]);
  const [large, small] = [0.5 / 16 ** 0.3, 0.8 / 4 ** 0.3];
  expect(confidence[6]).toBeCloseTo((0.1 * large + 0.9 * small) / (large + small), 5);
});

test('a rare class wins a close vote, and one never seen in training wins none', () => {
  const all = [0, 1, 2, 3, 4];
  expect(resolve({ regions: scored([[all, 0.45, 1]], Float32Array.of(0.99, 0.01)) }).labels[0]).toBe(300);
  expect(resolve({ regions: scored([[all, 0.9, 1]], Float32Array.of(1, 0)) }).labels[0]).toBe(7);
});

test('two chairs that touch are two objects, best first; a wall is none; no depth gives no box', () => {
  const { objects, instances } = resolve({
    regions: scored([
      [[0], 0, 0.9],
      [[1, 2], 1, 0.7],
      [[3], 1, 0.95],
      [[1, 2, 3], 1, 0.4],
      [[4], 0, 0.9],
    ]),
  });
  expect(bySuperpixel(instances)).toEqual([0, 2, 2, 1, 0]);
  expect(objects).toMatchObject([
    { id: 1, classId: 300, className: 'chair', area: 4, bounds: [6, 0, 2, 2], box: null },
    { id: 2, area: 8, bounds: [2, 0, 4, 2] },
  ]);
  expect(objects[1].box.center[0]).toBeCloseTo(-0.2);
  expect(objects[1].box.center[2]).toBeCloseTo(2);
});

test('an object with no depth must be sure to keep a score, but for a frame of colour alone', () => {
  const scoreOf = (quality: number, inputs = {}) => {
    const regions = scored([
      [[0, 1, 2, 4], 0, 1],
      [[3], 1, quality],
    ]);
    return resolve({ regions }, {}, inputs).objects[0].score;
  };
  expect([scoreOf(0.9), scoreOf(0.3)]).toEqual([expect.closeTo(0.729, 3), expect.closeTo(0.027, 3)]);
  expect(scoreOf(0.3, { frame: { ...size, camera }, room: undefined })).toBeCloseTo(0.3, 3);
});

test('dense scores alone give an object a score of up to 1', () => {
  const dense = [{ width: 1, height: 1, scores: { rows: 1, columns: 2, values: Float32Array.of(0.1, 0.9) } }];
  expect(resolve({ dense }).objects).toMatchObject([{ score: expect.closeTo(0.729, 3) }]);
});

test('dense scores label a frame alone, or join the regions by a geometric mean', () => {
  const dense = [{ width: 2, height: 1, scores: { rows: 2, columns: 2, values: Float32Array.of(0.9, 0.1, 0.2, 0.8) } }];
  expect(bySuperpixel(resolve({ dense }).labels)).toEqual([7, 7, 7, 300, 300]);
  const { confidence } = resolve({ dense, regions: scored([[[0, 1, 2, 3, 4], 0.6, 1]]) });
  const joined = (byRegions, byCells) => (byRegions * byCells ** 0.6) ** (1 / 1.6);
  expect(confidence[0]).toBeCloseTo(joined(0.4, 0.9) / (joined(0.4, 0.9) + joined(0.6, 0.1)), 4);
});

test('with no regions at all, every pixel is unlabelled', () => {
  expect(resolve({ regions: scored([]) })).toMatchObject({ labels: new Uint16Array(20), objects: [] });
});

const gridOf = (chairs) => ({
  rows: 5,
  columns: 2,
  values: Float32Array.from(chairs.flatMap((chair) => [1 - chair, chair])),
});

test('sharpness changes the confidences, and no label', () => {
  const evidence = {
    regions: scored(
      [
        [[0, 1], 0.2, 0.9],
        [[2, 3, 4], 0.45, 0.9],
      ],
      Float32Array.of(0.9, 0.1),
    ),
  };
  const [plain, soft] = [1, 0.5].map((sharpness) => resolve(evidence, { sharpness }));
  expect(bySuperpixel(plain.labels)).toEqual([7, 7, 300, 300, 300]);
  expect(soft.labels).toEqual(plain.labels);
  expect([plain.confidence[0], soft.confidence[0]]).toEqual([expect.closeTo(0.8, 4), expect.closeTo(2 / 3, 4)]);
});

test('a class that only the dense scores have learned wins against silent regions, and those still outline its objects', () => {
  const regions = scored([
    [[0], 0, 0.9],
    [[1, 2], 0, 0.9],
    [[3, 4], 0, 0.8],
  ]);
  const dense = [{ width: 5, height: 1, before: gridOf([0, 0, 0, 0, 0]), scores: gridOf([0.4, 0.7, 0.7, 0.9, 0.9]) }];
  const { labels, confidence, instances } = resolve({ regions, dense });
  expect(bySuperpixel(labels)).toEqual([7, 300, 300, 300, 300]);
  expect(confidence[2]).toBeCloseTo(0.7, 2);
  expect(bySuperpixel(instances)).toEqual([0, 2, 2, 1, 1]);
});
