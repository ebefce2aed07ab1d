import { describe, expect, it } from 'vitest';
import { buildMergeTree, coarsen, hierarchyRegions } from '../src';
import { areaOf, cells, isConnected, memberLists, randomValues, rectangleScene, squares } from './scenes';

/** The members of each merge's node, found by trying every pair at every step. */
function slowMerges({ count, sizes, edges }, strength, sizePower) {
  const groupOf = Array.from({ length: count }, (_, own) => [own]);
  return Array.from({ length: count - 1 }, () => {
    const borders = new Map();
    for (let edge = 0; edge < edges.count; edge++) {
      const pair = [groupOf[edges.first[edge]], groupOf[edges.second[edge]]].sort((a, b) => a[0] - b[0]);
      if (pair[0] === pair[1]) continue;
      const { total = 0, length = 0 } = borders.get(String(pair)) ?? {};
      borders.set(String(pair), {
        pair,
        total: total + strength[edge] * edges.length[edge],
        length: length + edges.length[edge],
      });
    }
    const cost = ({ pair, total, length }) =>
      (total / length) * Math.min(...pair.map((group) => areaOf(group, sizes))) ** sizePower;
    const joined = [...borders.values()]
      .sort((a, b) => cost(a) - cost(b))[0]
      .pair.flat()
      .sort((a, b) => a - b);
    for (const own of joined) groupOf[own] = joined;
    return joined;
  });
}

describe('merge trees', () => {
  it.for([0, 0.4, 1])('merge as a search of all pairs does, with size power %f', (sizePower) => {
    for (let seed = 0; seed < 4; seed++) {
      const graph = cells(30, 20, 50, seed);
      const strength = randomValues(graph.edges.count, seed);
      const { first, second } = buildMergeTree(graph, strength, sizePower);
      const nodes = Array.from({ length: graph.count }, (_, own) => [own]);
      first.forEach((node, merge) => nodes.push([...nodes[node], ...nodes[second[merge]]].sort((a, b) => a - b)));
      expect(nodes.slice(graph.count)).toEqual(slowMerges(graph, strength, sizePower));
    }
  });

  it('can be cut into a graph of the objects', () => {
    const graph = squares(40, 30, 2);
    const { strength } = rectangleScene(graph, [[4, 4, 14, 10]]);
    const { sizes, edges, strength: means } = coarsen(graph, strength, buildMergeTree(graph, strength), 2);
    expect([...sizes.toSorted()]).toEqual([60, 1140]);
    expect([...edges.length]).toEqual([32]);
    expect(means[0]).toBeCloseTo(0.925, 1);
  });
});

describe('hierarchy regions', () => {
  const options = { sizePowers: [0, 0.4], finest: 100, pairsAt: [30, 8], pairShare: 1 };

  it('are connected, and hold the objects', () => {
    const graph = squares(40, 30, 2);
    const { strength, objects } = rectangleScene(graph, [
      [4, 4, 14, 10],
      [20, 10, 36, 28],
    ]);
    const regions = memberLists(hierarchyRegions(graph, strength, options));
    expect(regions.every((members) => isConnected(members, graph))).toBe(true);
    expect(regions).toEqual(expect.arrayContaining(objects));
  });

  it('hold a union that no tree does', () => {
    const row = squares(3, 1, 1);
    const find = (pairsAt) => memberLists(hierarchyRegions(row, Float32Array.of(0.1, 0.2), { ...options, pairsAt }));
    expect(find([])).not.toContainEqual([1, 2]);
    expect(find([3])).toContainEqual([1, 2]);
  });

  it('are no more for 76,800 equal pixels than `finest` allows', () => {
    const pixels = squares(320, 240, 1);
    const { count } = hierarchyRegions(pixels, new Float32Array(pixels.edges.count), { ...options, sizePowers: [0] });
    expect(count).toBeLessThan(2 * options.finest + 38);
  });

  it('are the one superpixel of a frame that has no other', () => {
    expect(memberLists(hierarchyRegions(squares(1, 1, 1), new Float32Array(0), options))).toEqual([[0], [0]]);
  });
});
