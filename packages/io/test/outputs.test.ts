import { createRandom, regionsFromMembers } from '@depthcut/core';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import {
  countsOf,
  decodeIds,
  defaultClass,
  drawOverlay,
  drawSuperpixels,
  encodeCoco,
  encodeLabels,
  encodeMask,
  encodePly,
  encodeSuperpixels,
  measureMask,
  proposalRecords,
  toRgb,
} from '../src/internal';
import { forEachPixel } from '../src/import/shapes';
import { traceOutlines } from '../src/outputs/polygons';
import { file, grid } from './fixtures';

const masks = fc
  .tuple(
    fc.integer({ min: 1, max: 9 }),
    fc.integer({ min: 1, max: 9 }),
    fc.uint8Array({ min: 0, max: 1, minLength: 81, maxLength: 81 }),
  )
  .map(([width, height, values]) => ({ size: { width, height }, mask: values.slice(0, width * height) }));

function paint(shapes, size) {
  const mask = new Uint8Array(size.width * size.height);
  for (const shape of shapes) forEachPixel(shape, size, (pixel) => (mask[pixel] = 1));
  return mask;
}

const toShape = (list) => ({ polygon: list.flatMap((x, index) => (index % 2 ? [] : [[x, list[index + 1]]])) });

describe('RLE', () => {
  const size = { width: 3, height: 2 };

  test.each([
    [[1, 1, 0, 0, 0, 0], [0, 1, 1, 1, 3], 2, [0, 0, 2, 1]],
    [[0, 0, 0, 0, 0, 0], [6], 0, [0, 0, 0, 0]],
    [[1, 1, 1, 1, 1, 1], [0, 6], 6, [0, 0, 3, 2]],
  ])('of %j runs down the columns', (mask, counts, area, bounds) => {
    const rle = encodeMask(mask, size);
    expect([rle.size, countsOf(rle)]).toEqual([[2, 3], counts]);
    expect(measureMask(rle)).toEqual({ area, bounds });
  });

  test('with runs of no length has the right box', () => {
    expect(measureMask({ size: [2, 3], counts: [1, 0, 1, 1, 3, 0] })).toEqual({ area: 1, bounds: [1, 0, 1, 1] });
  });

  test('is exact for any mask', () => {
    fc.assert(
      fc.property(masks, ({ size, mask }) => {
        expect(paint([{ counts: countsOf(encodeMask(mask, size)) }], size)).toEqual(mask);
      }),
      { seed: 1 },
    );
  });

  test('of a proposal covers its superpixels', () => {
    const map = {
      width: 12,
      height: 8,
      count: 12,
      labels: Int32Array.from(grid((x, y) => (x >> 2) + 3 * (y >> 1), { width: 12, height: 8 })),
    };
    const members = [[0], [2, 4, 11], [], [9, 1]];
    const records = proposalRecords(
      { regions: regionsFromMembers([...members, [5]], 12), scores: Float32Array.of(1, 0.5, 0.25, 0, 0) },
      map,
      4,
    );
    expect(records.map(({ segmentation }) => segmentation)).toEqual(
      members.map((ids) =>
        encodeMask(
          map.labels.map((id) => ids.includes(id)),
          map,
        ),
      ),
    );
    expect(records[1].score).toBe(0.5);
  });
});

describe('polygons', () => {
  test('cover exactly the mask', () => {
    fc.assert(
      fc.property(masks, ({ size, mask }) => {
        const polygons = traceOutlines(encodeMask(mask, size));
        const painted = paint(polygons.map(toShape), size);
        expect(polygons.every((polygon) => polygon.length >= 8)).toBe(true);
        expect([...painted]).toEqual([...mask]);
      }),
      { seed: 1, numRuns: 300 },
    );
  });

  test('keep a lone pixel and a line, and cut a ring open', () => {
    const size = { width: 7, height: 7 };
    const shapes = [(x, y) => x % 6 === 0 || y % 6 === 0, (x, y) => x === 2 && y === 3, (x, y) => x === 1 && y < 5];
    const objects = shapes.map((inside) => ({ classId: 1, mask: encodeMask(grid(inside, size).map(Number), size) }));
    const { bytes } = encodeCoco([{ ...size, fileName: 'a.png', objects }], [defaultClass(1, 'thing')], {
      polygons: true,
    });
    const { annotations } = JSON.parse(new TextDecoder().decode(bytes));
    expect(annotations.map(({ segmentation }) => segmentation)).toEqual([
      [
        [1, 0, 1, 7, 0, 7, 0, 0],
        [7, 0, 7, 7, 1, 7, 1, 6, 6, 6, 6, 1, 1, 1, 1, 0],
      ],
      [[3, 3, 3, 4, 2, 4, 2, 3]],
      [[2, 0, 2, 5, 1, 5, 1, 0]],
    ]);
  });
});

test.each([
  [255, 3],
  [256, 0],
])('labels with a class id of %i are exact, in PNG colour type %i', async (id, colorType) => {
  const labels = Uint16Array.of(0, 1, id, 1);
  const png = await encodeLabels({ width: 2, height: 2, labels }, [defaultClass(1, 'a'), defaultClass(id, 'b')]);
  expect(png[25]).toBe(colorType);
  expect((await decodeIds(file('a.png', png))).ids).toEqual(labels);
});

test('too many superpixels for a PNG point to npy', async () => {
  await expect(encodeSuperpixels({ width: 1, height: 1, count: 65_537, labels: new Int32Array(1) })).rejects.toThrow(
    '--export npy',
  );
});

describe('an overlay', () => {
  const classes = [defaultClass(1, 'Café table'), defaultClass(2, '椅子'), defaultClass(3, 'unseen')];
  const black = (size) => ({ ...size, color: new Uint8Array(3 * size.width * size.height) });
  const colorsIn = ({ color }) =>
    new Set(Array.from({ length: color.length / 3 }, (_, pixel) => color.subarray(3 * pixel, 3 * pixel + 3).join()));

  test('tints the image, and has a legend of the classes that it shows', () => {
    const size = { width: 201, height: 150 };
    const image = black(size);
    const overlay = drawOverlay(image, { labels: Uint16Array.from(grid((x) => (x < 101 ? 1 : 2), size)) }, classes);
    expect([...overlay.color.subarray(0, 3)]).toEqual(toRgb(classes[0].color).map((level) => level >> 1));
    expect(classes.map(({ color }) => colorsIn(overlay).has(toRgb(color).join()))).toEqual([true, true, false]);
    expect(image).toEqual(black(size));
  });

  test('matches a plain loop at any size', () => {
    const random = createRandom('overlay');
    for (let width = 1; width < 20; width++) {
      const size = { width, height: 1 + random.below(4) };
      const [labels, instances] = [
        [0, 1, 2, 900],
        [0, 0, 0, 256],
      ].map((ids) => Uint16Array.from(grid(() => ids[random.below(4)], size)));
      const color = new Uint8Array(3 * labels.length).map(() => random.below(256));
      const expected = color.map((level, at) => {
        const pixel = Math.floor(at / 3);
        const neighbours = [instances[pixel + width], instances[(pixel + 1) % width ? pixel + 1 : pixel]];
        if (neighbours.some((id) => id !== undefined && id !== instances[pixel])) return 255;
        const info = classes.find(({ id }) => id === labels[pixel]);
        return info ? (level + toRgb(info.color)[at % 3]) >> 1 : level;
      });
      expect(drawOverlay({ ...size, color }, { labels, instances }, classes).color).toEqual(expected);
    }
  });

  test('fits a single pixel', () => {
    const size = { width: 1, height: 1 };
    expect(drawOverlay(black(size), { labels: Uint16Array.of(0), instances: Uint16Array.of(1) }, classes)).toEqual(
      black(size),
    );
  });

  test('of superpixels outlines them', () => {
    const size = { width: 3, height: 2 };
    const { color } = drawSuperpixels(black(size), { ...size, count: 2, labels: Int32Array.of(0, 0, 1, 0, 0, 1) });
    expect([0, 1, 2, 3, 4, 5].filter((pixel) => color[3 * pixel] > 0)).toEqual([1, 4]);
  });
});

test('a cloud has every measured point where it belongs, also in the later strips of a large frame', () => {
  const [width, height] = [1001, 600];
  const camera = { width, height, fx: 800, fy: 700, cx: 490.3, cy: 301.7 };
  const [depth, color] = [new Float32Array(width * height), new Uint8Array(3 * width * height)];
  const labels = new Uint16Array(width * height);
  const pixels = [7, 524 * width - 1, 524 * width, width * height - 1];
  for (const [index, pixel] of pixels.entries()) depth[pixel] = labels[pixel] = color[3 * pixel] = index + 1;
  const cloud = Buffer.from(encodePly({ width, height, color, depth, camera }, { labels, instances: labels }));
  const vertices = cloud.subarray(cloud.indexOf('end_header\n') + 11);
  expect(vertices).toHaveLength(4 * 19);
  for (const [index, pixel] of pixels.entries()) {
    const [vertex, z] = [vertices.subarray(19 * index), index + 1];
    expect(vertex.readFloatLE(0)).toBeCloseTo((((pixel % width) - 490.3) * z) / 800, 5);
    expect(vertex.readFloatLE(4)).toBeCloseTo(((Math.floor(pixel / width) - 301.7) * z) / 700, 5);
    expect([vertex.readFloatLE(8), vertex[12], vertex.readUInt16LE(15)]).toEqual([z, z, z]);
  }
});
