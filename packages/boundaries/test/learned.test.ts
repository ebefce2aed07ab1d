import { createRandom } from '@depthcut/core';
import { countTargets } from '@depthcut/learn';
import { buildSuperpixels, grid } from '@depthcut/superpixels';
import { describe, expect, it } from 'vitest';
import { drawEdges, edgeFeatures } from '../src';
import { edgeTruth } from '../src/learned/edge-truth';
import { learned } from '../src/learned/stage';

const REACHES = [0, 1, 3, 7];
const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;

/** Noise in every plane. The depth steps back by a metre right of `column`. */
function sceneOf(map, seed, column = Infinity) {
  const random = createRandom(seed);
  const planes = () => [0, 1, 2].map(() => new Float32Array(map.labels.length).map(() => random.normal()));
  const [x, y] = planes();
  const z = x.map((_, pixel) => 2 + 0.2 * random.next() + Number(pixel % map.width >= column));
  const channelMeans = {
    rows: map.count,
    columns: 5,
    values: new Float32Array(5 * map.count).map(() => random.normal()),
  };
  return {
    superpixels: buildSuperpixels(map),
    view: { ...map, lab: planes() },
    normals: { fine: planes() },
    points: [x, y, z],
    channelMeans,
  };
}

function targetsOf(map, objectAt) {
  const objects = map.labels.map((_, pixel) => objectAt(pixel % map.width));
  return countTargets(map, { ...map, labels: Uint16Array.from(objects), objects, objectCount: 2 }, []);
}

function slowContrasts({ superpixels, view, normals, points }, edge, reach) {
  const { width, height, labels, crossings } = superpixels;
  const move = (pixel, across, down) =>
    Math.min(Math.max(Math.floor(pixel / width) + down, 0), height - 1) * width +
    Math.min(Math.max((pixel % width) + across, 0), width - 1);
  const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
  const rows = [...crossings.edge.keys()]
    .filter((crossing) => crossings.edge[crossing] === edge)
    .map((crossing) => {
      const [from, to] = [crossings.from[crossing], crossings.to[crossing]];
      const [across, down] = to - from === width ? [0, reach] : [reach, 0];
      const ends = [move(from, -across, -down), move(to, across, down)];
      const [one, other] = labels[from] < labels[to] ? ends : ends.reverse();
      const step = (planes) => planes.map((plane) => plane[other] - plane[one]);
      const normalAt = (pixel) => normals.fine.map((plane) => plane[pixel]);
      const turn = step(normals.fine);
      const shift = step(points).map((metres) => metres / (points[2][one] + points[2][other]));
      const steps = [...step(view.lab), Math.log(points[2][other] / points[2][one])];
      return [
        ...steps,
        ...steps.map(Math.abs),
        dot(turn, turn),
        dot(turn, shift),
        dot(normalAt(one), shift),
        -dot(normalAt(other), shift),
      ];
    });
  const means = rows[0].map((_, column) => mean(rows.map((row) => row[column])));
  return [...means.slice(0, 8).map(Math.abs), ...means.slice(8, 10), ...means.slice(10).sort((a, b) => a - b)];
}

describe('edge features', () => {
  it.for([
    [19, 13],
    [1, 9],
  ])('agree with a slow count on %i×%i pixels', ([width, height]) => {
    const squares = grid({ width, height }, 4);
    const shuffled = createRandom(1).sample(squares.count, squares.count);
    const scene = sceneOf({ ...squares, labels: squares.labels.map((own) => shuffled[own]) }, 1);
    const { edges } = scene.superpixels;
    const { columns, values } = edgeFeatures(scene);
    expect(values.every(Number.isFinite)).toBe(true);
    for (let edge = 0; edge < edges.count; edge++) {
      const [one, other] = [edges.first[edge], edges.second[edge]].map((own) => [
        ...scene.channelMeans.values.subarray(5 * own, 5 * own + 5),
      ]);
      const expected = [
        ...one.map((value, channel) => Math.abs(value - other[channel])),
        ...one.map((value, channel) => (value + other[channel]) / 2),
        ...REACHES.flatMap((reach) => slowContrasts(scene, edge, reach)),
        edges.length[edge],
      ];
      expect([...values.subarray(edge * columns).subarray(0, expected.length)]).toEqual(
        expected.map((value) => expect.closeTo(value, 3)),
      );
    }
  });
});

describe('edge truth', () => {
  it('counts pairs of pixels, and leaves unlabelled ones out', () => {
    const map = grid({ width: 8, height: 2 }, 2);
    const { known, parted } = edgeTruth(
      buildSuperpixels(map).edges,
      targetsOf(map, (x) => [1, 1, 1, 2, 2, 0, 0, 0][x]),
    );
    expect([...known]).toEqual([1, 0.5, 0]);
    expect([...parted]).toEqual([0.5, 0.5, 0]);
  });
});

describe('the learned stage', () => {
  const map = grid({ width: 32, height: 24 }, 4);
  const options = learned.options.parse({ trees: 30, depth: 2, rate: 0.5 });
  const context = { options, random: createRandom(1), progress: () => undefined };
  const samples = [4, 8, 12, 16, 20, 24, 28, 12].map((column, seed) =>
    learned.learning.collect(
      { ...sceneOf(map, seed, column), targets: targetsOf(map, (x) => (x < column ? 1 : 2)) },
      context,
    ),
  );
  const weights = learned.learning.fit({ count: samples.length, get: (index) => samples[index] }, context);
  const detect = learned.create(options, { weights });

  it('learns that objects part where the depth steps, and draws the line there', () => {
    const scene = sceneOf(map, 'new', 20);
    const { values } = drawEdges(scene.superpixels, detect(scene).strength, grid({ width: 64, height: 48 }, 8));
    expect(values.map(Math.round)).toEqual(values.map((_, pixel) => Number(pixel % 64 === 39)));
  });

  it('has no edges to judge in a frame of one superpixel', () => {
    expect(detect(sceneOf(grid({ width: 1, height: 1 }, 4), 0)).strength).toHaveLength(0);
  });
});
