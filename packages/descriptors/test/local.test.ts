import { createRandom, createRegionSet, regionHas, regionsFromMembers } from '@depthcut/core/internal';
import { renderRoom } from '@depthcut/testing';
import { describe, expect, test } from 'vitest';
import { denseSift, describeLbp, describeMaskedSift, describeMaskedSpin, describeSift, describeSpin } from '../src';
import { discPattern } from '../src/local/spin-images';
import { largestDifference, paintFrame, rowOf, sceneOf, withRegions } from './scene';

const scene = withRegions(sceneOf(renderRoom({ seed: 3, width: 62, height: 45 }).frame), 8);

const tent = (distance) => Math.max(0, 1 - Math.abs(distance));
const unit = (values) => values.map((value) => value / (Math.hypot(...values) || 1));
const clamped =
  ({ width, height, values }) =>
  (x, y) =>
    values[Math.min(Math.max(y, 0), height - 1) * width + Math.min(Math.max(x, 0), width - 1)];

function slowSift(grey, pixel, { binSize, root }) {
  const at = clamped(grey);
  const sums = Array.from({ length: 128 }, (_, index) => {
    const [cellY, cellX, bin] = [(index >> 5) - 1.5, ((index >> 3) & 3) - 1.5, index & 7];
    let sum = 0;
    grey.values.forEach((_, other) => {
      const [x, y] = [other % grey.width, Math.floor(other / grey.width)];
      const across = tent((x - (pixel % grey.width)) / binSize - cellX);
      const down = tent((y - Math.floor(pixel / grey.width)) / binSize - cellY);
      const [dx, dy] = [at(x + 1, y) - at(x - 1, y), at(x, y + 1) - at(x, y - 1)];
      const turn = Math.acos(Math.cos(Math.atan2(dy, dx) - (bin * Math.PI) / 4));
      sum += across * down * Math.hypot(dx, dy) * Math.sin(Math.max(0, Math.PI / 4 - turn));
    });
    return sum * Math.exp(-(cellX ** 2 + cellY ** 2) / 8);
  });
  return unit(unit(sums).map((value) => Math.min(value, 0.2) ** (root ? 0.5 : 1)));
}

test.each([
  { step: 4, binSize: 4 },
  { step: 6, binSize: 4, root: true },
  { step: 2, binSize: 3 },
  { step: 5, binSize: 1 },
  { step: 1, binSize: 2 },
  { step: 64, binSize: 2 },
])('SIFT with %j agrees with its definition', (options) => {
  const random = createRandom('sift');
  const grey = { width: 23, height: 18, values: new Float32Array(23 * 18).map(() => 255 * random.next()) };
  const { vectors, pixels } = denseSift(grey, options);
  for (const sample of [0, pixels.length >> 1, pixels.length - 1]) {
    expect(largestDifference(rowOf(vectors, sample), slowSift(grey, pixels[sample], options))).toBeLessThan(1e-3);
  }
});

test('LBP counts the runs of brighter neighbours in each cell', () => {
  const at = clamped(scene.detail);
  const ring = [
    [1, 0],
    [1, 1],
    [0, 1],
    [-1, 1],
    [-1, 0],
    [-1, -1],
    [0, -1],
    [1, -1],
  ];
  const binAt = (x, y) => {
    const brighter = ring.map(([dx, dy]) => at(x + dx, y + dy) > at(x, y));
    const starts = [...brighter.keys()].filter((index) => brighter[index] && !brighter.at(index - 1));
    return starts.length === 1 ? 8 * (brighter.filter(Boolean).length - 1) + starts[0] : 56 + Math.sign(starts.length);
  };
  const { vectors } = describeLbp(scene.view, scene.detail, { cellSizes: [10] });
  for (const [column, row, width] of [
    [0, 0, 10],
    [5, 4, 10],
    [12, 8, 4],
  ]) {
    const counts = Array(58).fill(0);
    for (let pixel = 0; pixel < 10 * width; pixel++)
      counts[binAt(10 * column + (pixel % width), 10 * row + Math.floor(pixel / width))]++;
    expect(largestDifference(rowOf(vectors, 13 * row + column).slice(0, 58), unit(counts.map(Math.sqrt)))).toBeLessThan(
      1e-5,
    );
  }
});

describe('spin images', () => {
  const options = { radii: [0.6], bins: 5, neighbours: 64 };
  const { width, height, camera } = scene.view;

  function slowSpin(pixel, counts) {
    const [pattern, radius] = [discPattern(64), 0.6];
    const reach = (radius * Math.sqrt(camera.fx * camera.fy)) / scene.points[2][pixel];
    const cells = Array(25).fill(0);
    for (let seed = 0; seed < 64; seed++) {
      const x = Math.round((pixel % width) + reach * pattern[seed]);
      const y = Math.round(Math.floor(pixel / width) + reach * pattern[64 + seed]);
      if (x < 0 || y < 0 || x >= width || y >= height || !counts(y * width + x)) continue;
      const offset = scene.points.map((plane) => plane[y * width + x] - plane[pixel]);
      const distance = Math.hypot(...offset);
      if (distance === 0 || distance >= radius) continue;
      const rise = offset.reduce((sum, part, axis) => sum + part * scene.normals.coarse[axis][pixel], 0);
      const [column, row] = [(4 * Math.sqrt(distance ** 2 - rise ** 2)) / radius, 2 + (2 * rise) / radius];
      cells.forEach((_, cell) => (cells[cell] += tent(column - (cell % 5)) * tent(row - Math.floor(cell / 5))));
    }
    return unit(cells.map(Math.sqrt));
  }

  test('agree with their definition', () => {
    const { vectors, pixels } = describeSpin(scene, { ...options, step: 9 });
    pixels.forEach((pixel, sample) => {
      expect(
        largestDifference(
          rowOf(vectors, sample).slice(0, 25),
          slowSpin(pixel, () => true),
        ),
      ).toBeLessThan(2e-3);
    });
  });

  test('ignore the points outside the region when masked', () => {
    const regions = regionsFromMembers([[18, 19, 27]], scene.superpixels.count);
    const inside = (pixel) => regionHas(regions, 0, scene.superpixels.labels[pixel]);
    const vectors = describeMaskedSpin({ ...scene, regions }, { ...options, samples: 1000 }).describe(0);
    const pixels = [...scene.superpixels.labels.keys()].filter(inside);
    expect(vectors.rows).toBe(pixels.length);
    pixels.forEach((pixel, sample) => {
      expect(largestDifference(rowOf(vectors, sample).slice(0, 25), slowSpin(pixel, inside))).toBeLessThan(2e-3);
    });
  });
});

test('masked SIFT sees the outline of a flat region, whatever its size and surroundings', () => {
  const siftOf = (side, outside) => {
    const grey = (x, y) => (x < side + 4 && y < side + 4 ? 90 : outside(x, y));
    const flat = withRegions(sceneOf(paintFrame(64, 64, grey, () => 2)), side);
    const regions = regionsFromMembers([[0]], flat.superpixels.count);
    return rowOf(describeMaskedSift({ ...flat, regions }).describe(0), 0).slice(0, 128);
  };
  const small = siftOf(16, () => 255);
  expect(Math.hypot(...small)).toBeCloseTo(2, 4);
  expect(
    largestDifference(
      small,
      siftOf(32, (x, y) => (x * y) % 256),
    ),
  ).toBeLessThan(0.01);
});

test('colour and location follow each descriptor', () => {
  const frame = paintFrame(
    8,
    4,
    () => 0,
    () => 2,
  );
  frame.color.forEach((_, index) => (frame.color[index] = [0, 102, 204][index % 3]));
  const { view, detail } = sceneOf(frame);
  const { vectors, pixels } = describeSift(view, detail, { step: 8, binSizes: [2] });
  const added = rowOf(vectors, 1).slice(128);
  expect(pixels[1]).toBe(2 * 8 + 6);
  expect(largestDifference(added.slice(0, 6), [0, 0.4, 0.8, 210 / 360, 1, 0.8])).toBeLessThan(1e-4);
  expect(added.slice(9, 13)).toEqual([6.5 / 8, 2.5 / 4, 6.5 / 8, 2.5 / 8]);
});

test.each([
  [1, 1],
  [1, 9],
  [7, 2],
])('all have finite samples on a %i×%i frame with no measured depth', (width, height) => {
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
  const dense = [describeSift(tiny.view, tiny.detail), describeLbp(tiny.view, tiny.detail), describeSpin(tiny)];
  const masked = [describeMaskedSift(tiny), describeMaskedSpin(tiny)].flatMap((features) =>
    [0, 1].map(features.describe),
  );
  for (const { rows, values } of [...dense.map(({ vectors }) => vectors), ...masked]) {
    expect(rows).toBeGreaterThan(0);
    expect(values.every(Number.isFinite)).toBe(true);
  }
  for (const { pixels } of dense) expect(Math.max(...pixels)).toBeLessThan(width * height);
});

test('an empty region has no samples', () => {
  const empty = { ...scene, regions: createRegionSet(1, scene.superpixels.count) };
  expect([describeMaskedSift(empty), describeMaskedSpin(empty)].map((masked) => masked.describe(0).rows)).toEqual([
    0, 0,
  ]);
});
