import { createMatrix, createRegionSet, regionHas } from '@depthcut/core/internal';
import { renderRoom } from '@depthcut/testing';
import { covariance, EigenvalueDecomposition, Matrix } from 'ml-matrix';
import { expect, test } from 'vitest';
import { describeBoxes, describeContext, describeGeocentric, GEOCENTRIC_NAMES } from '../src';
import { EXTENT_SHARES } from '../src/regional/quantiles';
import { largestDifference, mean, paintFrame, pixelsOf, rowOf, sceneOf, withRegions } from './scene';

const scene = withRegions(sceneOf(renderRoom({ seed: 1, width: 82, height: 61 }).frame), 6);
const REGIONS = [0, 1, 2, 3, 4, 5];

test.each(REGIONS)('the quantiles of region %i lie within a bin of those from sorting', (region) => {
  scene.roomPoints.forEach((plane, axis) => {
    const sorted = Float32Array.from(pixelsOf(scene, region), (pixel) => plane[pixel]).sort();
    const expected = EXTENT_SHARES.map((share) => sorted[Math.max(0, Math.ceil(share * sorted.length) - 1)]);
    const found = rowOf(scene.regionExtents[axis], region);
    expect(largestDifference(found, expected)).toBeLessThan((Math.max(...plane) - Math.min(...plane)) / 500);
    expect([found[0], found.at(-1)]).toEqual([sorted[0], sorted.at(-1)]);
  });
});

test('box measures a 1×2×4 box against a 2×4×8 room', () => {
  const extents = [1, 2, 4].map((side) => ({
    rows: 1,
    columns: 11,
    values: Float32Array.from(EXTENT_SHARES, (share) => share * side),
  }));
  const expected = [1, 0.95, 0.9, 0.85].flatMap((kept) => [
    (kept / 2) ** 3,
    (kept / 2) ** 2,
    ...Array(8).fill(kept / 2),
    0.25,
  ]);
  const boxes = describeBoxes(extents, { min: [0, 0, 0], max: [2, 4, 8] });
  expect(largestDifference(rowOf(boxes, 0), expected)).toBeLessThan(1e-6);
});

test.each(REGIONS)('geocentric agrees with the pixels of region %i', (region) => {
  const row = rowOf(describeGeocentric(scene), region);
  const value = (name) => row[GEOCENTRIC_NAMES.indexOf(name)];
  const pixels = pixelsOf(scene, region);
  const points = new Matrix(pixels.map((pixel) => scene.roomPoints.map((plane) => plane[pixel])));
  const spreads = new EigenvalueDecomposition(covariance(points)).realEigenvalues
    .map((variance) => Math.sqrt(variance * (1 - 1 / pixels.length)))
    .sort((first, second) => second - first);
  const found = ['largest', 'middle', 'smallest'].map((name) => Math.exp(value(`log ${name} spread`)) - 0.01);
  const up = pixels.map((pixel) =>
    scene.room.axes[1].reduce((sum, part, axis) => sum + part * scene.normals.coarse[axis][pixel], 0),
  );
  expect(largestDifference(found, spreads)).toBeLessThan(2e-3);
  expect(value('log share of the image')).toBeCloseTo(Math.log(pixels.length / scene.depth.z.length), 4);
  expect(value('measured share')).toBeCloseTo(mean(pixels.map((pixel) => scene.depth.measured[pixel])), 4);
  expect(value('mean upward normal')).toBeCloseTo(mean(up), 4);
  expect(value('facing up')).toBeCloseTo(mean(up.map((part) => Number(part > 0.866))), 2);
  expect(value('off centre')).toBeCloseTo(Math.abs(mean(pixels.map((pixel) => ((pixel % 82) + 0.5) / 82)) - 0.5), 4);
});

test('geocentric gives a wall its area', () => {
  const wall = withRegions(
    sceneOf(
      paintFrame(
        40,
        30,
        () => 128,
        () => 2,
      ),
    ),
    5,
  );
  expect(Math.exp(rowOf(describeGeocentric(wall), 1)[GEOCENTRIC_NAMES.indexOf('log area')])).toBeCloseTo(2 * 1.5, 2);
});

test.each([0, 2, 4])('context agrees with a walk along the outline of region %i', (region) => {
  const { superpixels, regions, channelMeans, boundaries } = scene;
  const { labels, crossings, width } = superpixels;
  const sides = { above: [], below: [], around: [] };
  const strengths = [];
  crossings.edge.forEach((edge, crossing) => {
    const [from, to] = [crossings.from[crossing], crossings.to[crossing]];
    const [hasFrom, hasTo] = [from, to].map((pixel) => regionHas(regions, region, labels[pixel]));
    if (hasFrom === hasTo) return;
    const neighbour = rowOf(channelMeans, labels[hasFrom ? to : from]);
    sides.around.push(neighbour);
    if (to - from === width) sides[hasFrom ? 'below' : 'above'].push(neighbour);
    strengths.push(boundaries.strength[edge]);
  });
  const inside = pixelsOf(scene, region).map((pixel) => rowOf(channelMeans, labels[pixel]));
  const frame = [...labels].map((label) => rowOf(channelMeans, label));
  const means = (rows) => new Matrix(rows.length > 0 ? rows : inside).mean('column');
  const row = rowOf(describeContext(scene), region);
  expect(largestDifference(row.slice(0, 53), means(inside))).toBeLessThan(1e-4);
  expect(largestDifference(row.slice(106, 318), [...Object.values(sides), frame].flatMap(means))).toBeLessThan(1e-4);
  expect(row[318]).toBeCloseTo(mean(strengths), 4);
});

test("context gives the deviation of a region's samples", () => {
  const even = withRegions(sceneOf(renderRoom({ seed: 1, width: 40, height: 32 }).frame), 4);
  const { vectors, pixels } = even.channels;
  const samples = [...pixels.keys()].filter((sample) =>
    regionHas(even.regions, 3, even.superpixels.labels[pixels[sample]]),
  );
  const expected = new Matrix(samples.map((sample) => rowOf(vectors, sample))).standardDeviation('column', {
    unbiased: false,
  });
  expect(largestDifference(rowOf(describeContext(even), 3).slice(53, 106), expected)).toBeLessThan(1e-3);
});

test.each([
  [1, 1],
  [1, 9],
  [7, 2],
])('all values are finite on a %i×%i frame with no measured depth', (width, height) => {
  const tiny = withRegions(
    sceneOf(
      paintFrame(
        width,
        height,
        (x, y) => 30 * (x + y),
        () => 0,
      ),
    ),
    1,
  );
  const results = [describeBoxes(tiny.regionExtents, tiny.room), describeGeocentric(tiny), describeContext(tiny)];
  for (const { values } of [...results, tiny.channels.vectors, tiny.channelMeans]) {
    expect(values.every(Number.isFinite)).toBe(true);
  }
});

test('no regions give no rows', () => {
  const empty = { ...scene, regions: createRegionSet(0, scene.superpixels.count) };
  expect(describeGeocentric(empty)).toEqual(createMatrix(0, GEOCENTRIC_NAMES.length));
  expect(describeContext(empty)).toEqual(createMatrix(0, 329));
});
