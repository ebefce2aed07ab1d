import { createRandom, createRegionSet, distinctRegions, regionsFromMembers } from '@depthcut/core/internal';
import { describe, expect, it } from 'vitest';
import { hierarchyRegions } from '../src';
import { highest } from '../src/highest';
import { EXTREME, measureRegions } from '../src/objectness/measure-regions';
import { rankRegions } from '../src/objectness/rank';
import { describeRegions } from '../src/objectness/region-features';
import { objectness } from '../src/objectness/stage';
import { buildTables, MEMBER, MEMBER_COLUMNS, SLOT, SLOT_COLUMNS } from '../src/objectness/tables';
import { overlapGraph } from '../src/overlap-graph';
import { areaOf, blobs, cells, memberLists, overlapOf, randomValues, rectangleScene, squares } from './scenes';

function noisyScene(superpixels) {
  const planes = (seed) => [0, 1, 2].map((axis) => randomValues(superpixels.labels.length, `${seed} ${axis}`));
  const geometry = {
    z: planes('z')[0].map((value) => 1 + value),
    normals: planes('normals'),
    roomPoints: planes('room'),
  };
  return { superpixels, strength: randomValues(superpixels.edges.count, 0), lab: planes('lab'), geometry };
}

const superpixels = cells(40, 30, 150);
const { sizes, edges } = superpixels;
const scene = noisyScene(superpixels);

describe('region measures', () => {
  // More regions than one batch holds.
  const regions = blobs(superpixels, 1400, 1);
  const lists = memberLists(regions);
  const checked = [0, 1, 2, 3, 700, 1398, 1399];

  it('agree with a walk over the edges', () => {
    const { members, outlines, extremes } = measureRegions(regions, superpixels, scene.strength, buildTables(scene));
    const totals = scene.strength.map((strength, edge) => strength * edges.length[edge]);
    for (const region of checked) {
      const ends = (edge) =>
        Number(lists[region].includes(edges.first[edge])) + Number(lists[region].includes(edges.second[edge]));
      const [outline, inner] = [1, 2].map((inside) => [...edges.first.keys()].filter((edge) => ends(edge) === inside));
      const strengths = (list) => list.map((edge) => scene.strength[edge]);
      expect(outlines[region * SLOT_COLUMNS + SLOT.length]).toBe(areaOf(outline, edges.length));
      expect(outlines[region * SLOT_COLUMNS + SLOT.strength]).toBeCloseTo(areaOf(outline, totals), 2);
      expect(members[region * MEMBER_COLUMNS + MEMBER.allStrength]).toBeCloseTo(
        areaOf(outline, totals) + 2 * areaOf(inner, totals),
        2,
      );
      expect([...extremes.subarray(region * EXTREME.columns).subarray(0, 3)]).toEqual([
        Math.max(0, ...strengths(inner)),
        Math.min(1, ...strengths(outline)),
        Math.max(0, ...strengths(outline)),
      ]);
    }
  });

  it('give the area and box of the pixels, and fill every feature', () => {
    const { areas, boxes, features } = describeRegions(regions, scene);
    for (const region of checked) {
      const pixels = [...superpixels.labels.keys()].filter((pixel) =>
        lists[region].includes(superpixels.labels[pixel]),
      );
      const [xs, ys] = [pixels.map((pixel) => pixel % 40), pixels.map((pixel) => Math.floor(pixel / 40))];
      expect(areas[region]).toBe(pixels.length);
      expect(Array.from(boxes.subarray(4 * region, 4 * region + 4), Math.abs)).toEqual([
        Math.min(...xs),
        Math.min(...ys),
        Math.max(...xs),
        Math.max(...ys),
      ]);
    }
    expect(features.values.every(Number.isFinite)).toBe(true);
    for (let column = 0; column < features.columns; column++) {
      expect(
        new Set(lists.map((_, region) => features.values[region * features.columns + column])).size,
      ).toBeGreaterThan(1);
    }
  });
});

describe('the overlap graph', () => {
  it.for([0.05, 0.35, 0.8])('holds just the pairs with an IoU of %f or more', (least) => {
    const regions = blobs(superpixels, 200, 2);
    const lists = memberLists(regions);
    const chosen = createRandom(1).sample(200, 180);
    const { offsets, others, overlaps } = overlapGraph(describeRegions(regions, scene), chosen, sizes, least);
    expect(others.length).toBeGreaterThan(0);
    const wrong = [...chosen].flatMap((region, place) => {
      const listed = others.subarray(offsets[place], offsets[place + 1]);
      return [...chosen].filter((other, otherPlace) => {
        const overlap = other === region ? 0 : overlapOf(lists[region], lists[other], sizes);
        const pair = listed.indexOf(otherPlace);
        return pair < 0
          ? overlap > least + 1e-6
          : overlap < least - 1e-6 || Math.abs(overlaps[offsets[place] + pair] - overlap) > 1e-6;
      });
    });
    expect(wrong).toEqual([]);
  });
});

describe('ranking', () => {
  const row = squares(30, 1, 1);
  const span = (first, end) => Array.from({ length: end - first }, (_, index) => first + index);
  const rank = (members, promise, top) =>
    rankRegions(
      describeRegions(regionsFromMembers(members, 30), noisyScene(row)),
      Float32Array.from(promise),
      row.sizes,
      top,
    );

  it('puts a weaker new object before a near repeat, and scores a lone region by its own overlap', () => {
    const { regions, scores } = rank([span(0, 10), span(0, 11), span(20, 25)], [0.7, 0.6, 0.125], 5);
    expect(memberLists(regions)).toEqual([span(0, 10), span(20, 25), span(0, 11)]);
    expect(scores[1]).toBeCloseTo(0.5);
  });

  it('gives falling scores, and the same first regions whatever the number asked for', () => {
    const described = describeRegions(distinctRegions(blobs(superpixels, 300, 3)), scene);
    const [few, many] = [20, 100].map((top) =>
      rankRegions(described, randomValues(described.areas.length, 1), sizes, top),
    );
    expect(many.scores).toEqual(many.scores.toSorted().reverse());
    expect(memberLists(many.regions).slice(0, 20)).toEqual(memberLists(few.regions));
  });

  it('breaks ties by place', () => {
    expect([...highest(Float32Array.of(1, 2, 1, 3, 1), 3)]).toEqual([0, 1, 3]);
  });
});

describe('the objectness stage', () => {
  const options = objectness.options.parse({ useDepth: false, top: 3, trees: 40, depth: 3, rate: 0.3 });
  const grid = squares(40, 30, 2);

  function frameOf(seed) {
    const random = createRandom(seed);
    const rectangles = [2, 22].map((left) => [
      left,
      2 + 2 * random.below(4),
      left + 6 + 2 * random.below(5),
      16 + 2 * random.below(6),
    ]);
    const { strength, planes, objectOf, objects } = rectangleScene(grid, rectangles);
    const values = new Float32Array(3 * grid.count).map((_, cell) =>
      objectOf[Math.floor(cell / 3)] === cell % 3 ? 4 : 0,
    );
    const objectPixels = { rows: grid.count, columns: 3, values };
    const objectSizes = Float32Array.of(0, 1, 2).map((object) => 4 * objectOf.filter((own) => own === object).length);
    const pool = distinctRegions(
      hierarchyRegions(grid, strength, { sizePowers: [0], finest: 60, pairsAt: [], pairShare: 0 }),
    );
    const targets = { objectPixels, classPixels: objectPixels, objectSizes };
    return { superpixels: grid, boundaries: { strength }, view: { lab: planes }, pool, targets, objects };
  }

  const context = { options, random: createRandom(1), progress: () => undefined };
  const samples = Array.from({ length: 20 }, (_, seed) => objectness.learning.collect(frameOf(seed), context));
  const weights = objectness.learning.fit({ count: 20, get: (index) => samples[index] }, context);

  it('learns to put the objects of a new frame first', () => {
    const frame = frameOf('new');
    const first = memberLists(objectness.create(options, { weights })(frame).regions);
    for (const object of frame.objects) {
      expect(Math.max(...first.map((region) => overlapOf(region, object, grid.sizes)))).toBeGreaterThan(0.9);
    }
  });

  it('ranks an empty pool', () => {
    const frame = { ...frameOf(0), pool: createRegionSet(0, grid.count) };
    expect(objectness.create(options, { weights })(frame).scores).toHaveLength(0);
  });

  it('says so when it lacks the depth that it was trained with', () => {
    expect(() => objectness.create({ ...options, useDepth: true }, { weights })(frameOf(0))).toThrow(/has no depth/);
  });
});
