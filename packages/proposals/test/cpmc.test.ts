import { describe, expect, it } from 'vitest';
import { cpmcOptions, cpmcRegions } from '../src';
import { areaOf, cells, isConnected, memberLists, overlapOf, randomValues, rectangleScene, squares } from './scenes';

const FAMILIES = {
  'grid seeds': { gridSeeds: 3 },
  'colour seeds': { colorSeeds: 3 },
  windows: { windows: [{ side: 0.6, perSide: 3 }] },
  'seeded windows': { windows: [{ side: 0.6, perSide: 3, seeded: true }] },
  borders: { borders: true },
};
const ALL = { gridSeeds: 2, colorSeeds: 2, borders: true, windows: [{ side: 0.5, perSide: 4, seeded: true }] };

function cut(superpixels, { strength, planes }, options) {
  return memberLists(cpmcRegions(superpixels, strength, planes, cpmcOptions.parse({ windows: [], ...options })));
}

function noise(superpixels) {
  const planes = [1, 2, 3].map((seed) => randomValues(superpixels.labels.length, seed).map((value) => 255 * value));
  return { strength: randomValues(superpixels.edges.count, 0), planes };
}

describe('cpmc', () => {
  describe.each([1, 3])('on squares of side %i', (side) => {
    const superpixels = squares(60, 45, side);
    const scene = rectangleScene(superpixels, [
      [3, 3, 18, 15],
      [24, 15, 42, 30],
    ]);

    it.for(Object.entries(FAMILIES))('finds both objects from %s', ([, family]) => {
      expect(cut(superpixels, scene, family)).toEqual(expect.arrayContaining(scene.objects));
    });
  });

  it('tells two objects of one shape and outline apart', () => {
    const superpixels = squares(60, 45, 3);
    const scene = rectangleScene(superpixels, [
      [6, 6, 18, 18],
      [36, 6, 48, 18],
    ]);
    const strength = scene.strength.map(Math.round);
    expect(cut(superpixels, { ...scene, strength }, FAMILIES.borders)).toEqual(expect.arrayContaining(scene.objects));
  });

  it('rejects small regions, costly outlines and repeats', () => {
    const superpixels = cells(50, 40, 150);
    const { sizes, edges } = superpixels;
    const scene = noise(superpixels);
    const regions = cut(superpixels, scene, {
      ...ALL,
      sigma: 0.5,
      floor: 0,
      minArea: 0.02,
      maxCutRatio: 0.12,
      maxOverlap: 0.7,
    });
    expect(regions.length).toBeGreaterThan(10);
    regions.forEach((members, index) => {
      const outline = [...edges.first.keys()].filter(
        (edge) => members.includes(edges.first[edge]) !== members.includes(edges.second[edge]),
      );
      const capacities = scene.strength.map((boundary, edge) => edges.length[edge] * Math.exp(-boundary / 0.25));
      expect(areaOf(outline, capacities)).toBeLessThanOrEqual(0.1201 * areaOf(outline, edges.length));
      expect(areaOf(members, sizes)).toBeGreaterThanOrEqual(40);
      expect(isConnected(members, superpixels)).toBe(true);
      expect(Math.max(0, ...regions.slice(0, index).map((other) => overlapOf(members, other, sizes)))).toBeLessThan(
        0.7001,
      );
    });
  });

  it('keeps the best when it may keep few', () => {
    const superpixels = cells(50, 40, 150);
    const find = (maxRegions) => cut(superpixels, noise(superpixels), { ...ALL, maxRegions });
    expect(find(8)).toEqual(find(1000).slice(0, 8));
  });

  it('gives the one superpixel of a frame that has no other, and nothing with no seeds', () => {
    const single = squares(1, 1, 1);
    expect(cut(single, noise(single), ALL)).toEqual([[0]]);
    expect(cut(single, noise(single), {})).toEqual([]);
  });
});
