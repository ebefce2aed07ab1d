import {
  ConfigError,
  createRandom,
  InputError,
  type Frame,
  type LabelMap,
  type Partition,
} from '@depthcut/core/internal';
import { assumedCamera, centredCamera, createView, turnCamera, turnImage, turnSize } from '@depthcut/geometry/internal';
import { renderRoom } from '@depthcut/testing';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import {
  buildSuperpixels,
  findSuperpixels,
  graphOptions,
  grid,
  outlinesOf,
  partitionOnView,
  rgbWeight,
  segmentGraph,
  segmentsOf,
  slic,
  slicOptions,
  splitComponents,
  traceOutlines,
} from '../src/internal';
import { blank, componentsSlowly, sortedEdges } from './reference';

const RUNS = { seed: 1, numRuns: 80 };
const sizes = fc.record({ width: fc.integer({ min: 1, max: 40 }), height: fc.integer({ min: 1, max: 20 }) });
const maps = fc.tuple(sizes, fc.integer({ min: 1, max: 6 }), fc.nat()).map(([size, count, seed]) => {
  const random = createRandom(seed);
  return { ...size, count, labels: new Int32Array(size.width * size.height).map(() => random.below(count)) };
});
const noiseFrames = fc.tuple(sizes, fc.constantFrom(30, 259.4, 700), fc.nat()).map(([size, focal, seed]): Frame => {
  const random = createRandom(seed);
  const up = [random.normal(), random.normal(), 0] as const;
  return {
    ...size,
    color: blank(size).color.map(() => random.below(256)),
    camera: { ...centredCamera(size, focal), up },
  };
});
const room = renderRoom({ width: 320, height: 240 });

/** The share of pixels that are right when each segment takes its commonest value of `truth`. */
function achievable({ count, labels }: LabelMap, truth: Int32Array): number {
  const tallies = Array.from({ length: count }, () => new Map<number, number>());
  labels.forEach((label, pixel) => tallies[label].set(truth[pixel], (tallies[label].get(truth[pixel]) ?? 0) + 1));
  return tallies.reduce((sum, tally) => sum + Math.max(0, ...tally.values()), 0) / labels.length;
}

function expectConnectedWithNoGaps(map: LabelMap, connectivity = 4): void {
  expect(new Set(map.labels)).toEqual(new Set(Array(map.count).keys()));
  expect(new Set(componentsSlowly(map, connectivity)).size).toBe(map.count);
}

test.each([4, 8] as const)('%i-connected components equal the reference', (connectivity) => {
  fc.assert(
    fc.property(
      maps,
      (map) => void expect(splitComponents(map, connectivity).labels).toEqual(componentsSlowly(map, connectivity)),
    ),
    RUNS,
  );
});

test('the graph lists every crossing once, under the edge of its two superpixels', () => {
  fc.assert(
    fc.property(maps, (map) => {
      const { labels, count, sizes, edges, crossings, adjacency } = buildSuperpixels(map);
      const wanted = sortedEdges(map, 4, () => 0).filter(({ from, to }) => labels[from] !== labels[to]);
      const pairOf = (from: number, to: number) => [labels[from], labels[to]].sort().join();
      const pairs = Array.from(edges.first, (first, edge) => `${first},${edges.second[edge]}`);
      expect(
        Array.from(crossings.from, (from, at) => `${from}-${crossings.to[at]} ${pairs[crossings.edge[at]]}`).sort(),
      ).toEqual(wanted.map(({ from, to }) => `${from}-${to} ${pairOf(from, to)}`).sort());
      expect([...edges.length]).toEqual(
        pairs.map((pair) => wanted.filter(({ from, to }) => pairOf(from, to) === pair).length),
      );
      expect(count).toBe(new Set(map.labels).size);
      expect(adjacency.offsets[count]).toBe(2 * edges.count);
      for (let id = 0; id < count; id++) {
        expect(sizes[id]).toBe(labels.filter((label) => label === id).length);
        for (let slot = adjacency.offsets[id]; slot < adjacency.offsets[id + 1]; slot++) {
          expect(pairs[adjacency.edge[slot]]).toBe([id, adjacency.neighbour[slot]].sort().join());
        }
      }
    }),
    RUNS,
  );
});

describe('slic', () => {
  test.each([1, 30, 1000])('makes about %i connected superpixels', (count) => {
    const map = findSuperpixels(room.frame, { count });
    expect(Math.abs(map.count - count)).toBeLessThanOrEqual(0.2 * count);
    expectConnectedWithNoGaps(map);
  });

  test('follows objects better than a grid, and sees them in the depth alone', () => {
    const { frame, truth } = room;
    const errorOf = (map: LabelMap) => 1 - achievable(map, truth.objects);
    const ofGrid = errorOf(grid(frame, 16));
    expect(errorOf(findSuperpixels({ ...frame, depth: undefined }, { count: 300 }))).toBeLessThan(0.5 * ofGrid);
    expect(errorOf(findSuperpixels({ ...frame, ...blank(frame) }, { count: 300 }))).toBeLessThan(0.7 * ofGrid);
  });

  test('takes NaN, infinite and negative depth for holes', () => {
    const marked = room.frame.depth.map((z, pixel) => z || [NaN, Infinity, -1][pixel % 3]);
    expect(marked).toContain(-1);
    expect(findSuperpixels({ ...room.frame, depth: marked }).labels).toEqual(findSuperpixels(room.frame).labels);
  });

  test('refuses a wrong option, or an array of the wrong length', () => {
    expect(() => findSuperpixels(room.frame, { count: 0 })).toThrow(ConfigError);
    expect(() => findSuperpixels({ width: 2, height: 2, color: new Uint8Array(16) })).toThrow(InputError);
  });
});

describe('from a partition to the frame', () => {
  test('any small frame, any way up, with any superpixelizer, gives sound superpixels, outlines and segments', () => {
    fc.assert(
      fc.property(noiseFrames, fc.constantFrom(1, 7, 100_000), (frame, count) => {
        const view = createView(frame);
        const partitions: Partition[] = [
          slic(view, slicOptions.parse({ count })),
          grid(view, count),
          segmentGraph(frame, rgbWeight, graphOptions.parse({ k: count, minSize: 1 })),
        ];
        for (const partition of partitions) {
          const superpixels = buildSuperpixels(partitionOnView({ partition, view, frame }));
          const { labels } = outlinesOf({ partition, superpixels, view, frame });
          expect(superpixels.labels).toHaveLength(view.width * view.height);
          expect(labels).toHaveLength(frame.width * frame.height);
          expect(labels.every((id) => id >= 0 && id < superpixels.count)).toBe(true);
          expectConnectedWithNoGaps(segmentsOf({ partition, view, frame }), partition.onFrame ? 8 : 4);
        }
      }),
      { ...RUNS, numRuns: 50 },
    );
  });

  test('outlines follow a slanted edge to the pixel, though the view is four times coarser', () => {
    const size = { width: 160, height: 120 };
    const side = (x: number, y: number) => Number(x + 0.37 * y > 95);
    const truth = new Int32Array(160 * 120).map((_, pixel) => side(pixel % 160, Math.floor(pixel / 160)));
    const frame = {
      ...size,
      color: blank(size).color.map((_, at) => 200 * truth[Math.floor(at / 3)]),
      camera: centredCamera(size, 4 * 259.4),
    };
    const view = createView(frame);
    const labels = Int32Array.from(view.rgb[0], (red) => Number(red > 100));
    expect(traceOutlines({ ...view, count: 2, labels }, view, frame).labels).toEqual(truth);
  });

  test.each([1, 2, 3])('results come back as stored from a frame turned %i times', (turns) => {
    const { frame, truth, up } = renderRoom({ width: 48, height: 36 });
    const camera = turnCamera({ ...centredCamera(frame, 259.4), up }, turns);
    const turned = { ...turnSize(frame, turns), camera, color: turnImage(frame.color, frame, turns) };
    const view = createView(turned);
    const objects = turnImage(truth.objects, frame, turns);
    const ofView = { ...view, count: truth.objectCount + 1, labels: truth.objects };
    const ofFrame = { ...turned, count: truth.objectCount + 1, labels: objects, onFrame: true };
    for (const partition of [ofView, ofFrame]) {
      const superpixels = partitionOnView({ partition, view, frame: turned });
      expect(superpixels.labels).toEqual(truth.objects);
      expect(outlinesOf({ partition, superpixels, view, frame: turned }).labels).toEqual(objects);
    }
  });

  test('a partition of neither size is refused', () => {
    const frame = { ...blank({ width: 9, height: 9 }), camera: assumedCamera({ width: 9, height: 9 }) };
    expect(() =>
      partitionOnView({ partition: grid({ width: 5, height: 5 }, 2), view: createView(frame), frame }),
    ).toThrow(ConfigError);
  });
});
