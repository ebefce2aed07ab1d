import { ConfigError, createRandom } from '@depthcut/core';
import { withArena } from '@depthcut/kernels';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { graphEnergy, graphOptions, rgbWeight, segmentGraph } from '../src/internal';
import { growForest } from '../src/graph/forest';
import { weighEdges } from '../src/graph/pixel-graph';
import {
  asEdgeWeight,
  blank,
  componentsSlowly,
  energySlowly,
  inReadingOrder,
  randomWeights,
  segmentSlowly,
  sortedEdges,
} from './reference';

const cases = fc
  .record({
    width: fc.integer({ min: 1, max: 24 }),
    height: fc.integer({ min: 1, max: 12 }),
    seed: fc.nat(),
    levels: fc.constantFrom(0, 1, 3, 40),
    k: fc.constantFrom(0, 1, 10, 60),
    minSize: fc.constantFrom(1, 3, 20),
    connectivity: fc.constantFrom(4 as const, 8 as const),
  })
  .map(({ width, height, seed, levels, ...rest }) => {
    const weightOf = randomWeights(seed, levels);
    const image = blank({ width, height });
    return {
      image,
      weight: asEdgeWeight(weightOf),
      edges: sortedEdges(image, rest.connectivity, weightOf),
      options: graphOptions.parse(rest),
    };
  });
const RUNS = { seed: 1, numRuns: 150 };

describe('graph segmentation', () => {
  test('equals the reference, ties included, and so does its energy', () => {
    fc.assert(
      fc.property(cases, ({ image, weight, edges, options }) => {
        const { labels, count, energy } = segmentGraph(image, weight, options);
        expect(labels).toEqual(segmentSlowly(labels.length, edges, options.k, options.minSize));
        expect(count).toBe(Math.max(...labels) + 1);
        expect(energy.total).toBeCloseTo(energySlowly(labels, edges, options.k), 3);
      }),
      RUNS,
    );
  });

  test.each([0, 2])('equals the reference on a frame of several runs, with %i levels of weight', (levels) => {
    const [image, weightOf] = [blank({ width: 190, height: 100 }), randomWeights(3, levels)];
    const { labels } = segmentGraph(image, asEdgeWeight(weightOf), graphOptions.parse({ k: 3, minSize: 4 }));
    expect(labels).toEqual(segmentSlowly(labels.length, sortedEdges(image, 8, weightOf), 3, 4));
  });

  test.each([
    ['equal', 0, () => 0],
    ['of a few values', 1, (share: number) => 1 + Math.floor(7 * share ** (1 / 3)) / 32],
    ['all distinct', 1.125, (share: number) => Math.fround(1 + share ** (1 / 3) / 5)],
  ])('equals the reference where a band is sorted in pieces, with weights that are %s', (_, k, shape) => {
    const [image, random] = [blank({ width: 40, height: 30 }), randomWeights(6, 0)];
    const weightOf = (from: number, to: number) => shape(random(from, to) / 100);
    const roots = withArena((arena) => {
      const graph = weighEdges(arena, image, asEdgeWeight(weightOf), graphOptions.parse({}));
      const { treeOf, parents, trees } = growForest(arena, graph, k, 700);
      const parentOf = arena.take(Int32Array, parents, trees);
      const rootOf = (tree: number) => (parentOf[tree] === tree ? tree : rootOf(parentOf[tree]));
      return Array.from(arena.take(Int32Array, treeOf, graph.pixels), rootOf);
    });
    expect(inReadingOrder(roots)).toEqual(segmentSlowly(1200, sortedEdges(image, 8, weightOf), k, 1));
  });

  test('keeps the order of weights from the least to the greatest that a float holds', () => {
    const [image, random] = [blank({ width: 90, height: 40 }), randomWeights(4, 277)];
    const weightOf = (from: number, to: number) => 2 ** (random(from, to) - 149);
    const { labels } = segmentGraph(image, asEdgeWeight(weightOf), graphOptions.parse({ k: 1e-20, minSize: 3 }));
    expect(labels).toEqual(segmentSlowly(labels.length, sortedEdges(image, 8, weightOf), Math.fround(1e-20), 3));
  });

  test.each([
    [1, 1],
    [9000, 2],
    [1, 9000],
  ])('equals the reference on a frame of %i×%i, and so does its energy', (width, height) => {
    const [image, weightOf] = [blank({ width, height }), randomWeights(5, 0)];
    const edges = sortedEdges(image, 8, weightOf);
    const { labels, energy } = segmentGraph(image, asEdgeWeight(weightOf), graphOptions.parse({ k: 5, minSize: 4 }));
    expect(labels).toEqual(segmentSlowly(labels.length, edges, 5, 4));
    expect(energy.total).toBeCloseTo(energySlowly(labels, edges, 5), 2);
  });

  test('weighs colours by their distance', () => {
    const random = createRandom(1);
    const image = blank({ width: 21, height: 9 });
    image.color.set(image.color.map(() => random.below(256)));
    const distance = (from: number, to: number) =>
      Math.fround(
        Math.sqrt([0, 1, 2].reduce((sum, c) => sum + (image.color[3 * from + c] - image.color[3 * to + c]) ** 2, 0)),
      );
    const { labels } = segmentGraph(image, rgbWeight, graphOptions.parse({ k: 150, minSize: 1, blur: 0 }));
    expect(labels).toEqual(segmentSlowly(labels.length, sortedEdges(image, 8, distance), 150, 1));
  });

  test('leaves every segment connected and of the minimum size, or one segment', () => {
    fc.assert(
      fc.property(cases, ({ image, weight, options }) => {
        const map = segmentGraph(image, weight, options);
        expect(componentsSlowly(map, options.connectivity)).toEqual(map.labels);
        const sizes = Array.from({ length: map.count }, (_, id) => map.labels.filter((label) => label === id).length);
        expect(Math.min(...sizes)).toBeGreaterThanOrEqual(Math.min(options.minSize, map.labels.length));
      }),
      RUNS,
    );
  });

  test.each([NaN, -1, Infinity])('refuses a weight of %d', (wrong) => {
    const weight = asEdgeWeight((from) => (from === 6 ? wrong : 1));
    expect(() => segmentGraph(blank({ width: 5, height: 4 }), weight)).toThrow(ConfigError);
  });
});

describe("the paper's claim about the energy", () => {
  test('holds: each merge that the algorithm makes lowers it, from single pixels to the result', () => {
    const [image, weightOf] = [blank({ width: 9, height: 7 }), randomWeights(2, 0)];
    const edges = sortedEdges(image, 8, weightOf);
    const steps = edges.map((_, taken) => segmentSlowly(63, edges.slice(0, taken), 10, 1));
    const distinct = steps.filter((labels, at) => at === 0 || Math.max(...labels) < Math.max(...steps[at - 1]));
    const energies = distinct.map((labels) => energySlowly(labels, edges, 10));
    expect(energies.length).toBeGreaterThan(40);
    energies.slice(1).forEach((energy, at) => expect(energy).toBeLessThan(energies[at]));
  });

  test('is empty: every merge that the algorithm refused would lower it too, down to one segment', () => {
    fc.assert(
      fc.property(cases, fc.nat(), ({ image, weight, edges, options }, seed) => {
        const random = createRandom(seed);
        const result = segmentGraph(image, weight, options);
        let [{ labels }, energy] = [result, result.energy.total];
        for (let count = result.count - 1; count >= Math.max(1, result.count - 8); count--) {
          const between = edges.filter(({ from, to }) => labels[from] !== labels[to]);
          const { from, to } = between[random.below(between.length)];
          const before = labels;
          labels = inReadingOrder(Array.from(before, (label) => (label === before[from] ? before[to] : label)));
          const merged = graphEnergy(image, weight, { ...image, count, labels }, options).total;
          expect(merged).toBeCloseTo(energySlowly(labels, edges, options.k), 3);
          if (options.k > 0) expect(merged).toBeLessThan(energy);
          energy = merged;
        }
      }),
      { ...RUNS, numRuns: 60 },
    );
  });
});
