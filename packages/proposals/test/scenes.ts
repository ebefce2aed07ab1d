import { createRandom, regionMembers, regionsFromMembers } from '@depthcut/core';
import { buildSuperpixels, grid } from '@depthcut/superpixels';

export const squares = (width, height, side) => buildSuperpixels(grid({ width, height }, side));

/** Superpixels of very uneven size: each pixel goes to the nearest of some random sites. */
export function cells(width, height, count, seed = 0) {
  const sites = [...createRandom('cells', seed).sample(width * height, count)];
  const distance = (a, b) => Math.hypot((a % width) - (b % width), Math.floor(a / width) - Math.floor(b / width));
  const labels = new Int32Array(width * height).map((_, pixel) => {
    const distances = sites.map((site) => distance(site, pixel));
    return distances.indexOf(Math.min(...distances));
  });
  return buildSuperpixels({ width, height, count, labels });
}

export function randomValues(count, seed) {
  const random = createRandom('values', seed);
  return new Float32Array(count).map(() => random.next());
}

/** Sets of nearby superpixels, so that many of them overlap. */
export function blobs({ count, adjacency }, howMany, seed) {
  const random = createRandom('blobs', seed);
  const grow = () => {
    const members = [random.below(count)];
    for (let step = random.below(4 * count); step > 0; step--) {
      const from = members[random.below(members.length)];
      const slot = adjacency.offsets[from] + random.below(adjacency.offsets[from + 1] - adjacency.offsets[from]);
      if (!members.includes(adjacency.neighbour[slot])) members.push(adjacency.neighbour[slot]);
    }
    return members;
  };
  return regionsFromMembers(Array.from({ length: howMany }, grow), count);
}

export const memberLists = (regions) =>
  Array.from({ length: regions.count }, (_, row) => [...regionMembers(regions, row)]);

export const areaOf = (members, sizes) => members.reduce((sum, member) => sum + sizes[member], 0);

export function overlapOf(first, second, sizes) {
  const inSecond = new Set(second);
  const shared = areaOf(
    first.filter((member) => inSecond.has(member)),
    sizes,
  );
  return shared / (areaOf(first, sizes) + areaOf(second, sizes) - shared);
}

export function isConnected(members, { adjacency }) {
  const inside = new Set(members);
  const reached = new Set([members[0]]);
  for (const own of reached) {
    for (const other of adjacency.neighbour.subarray(adjacency.offsets[own], adjacency.offsets[own + 1])) {
      if (inside.has(other)) reached.add(other);
    }
  }
  return reached.size === members.length;
}

/** Rectangles `[left, top, right, bottom]` on a ground, each of its own grey, with strong and noisy outlines. */
export function rectangleScene(superpixels, rectangles) {
  const { width, count, labels, edges } = superpixels;
  const objectOf = new Int32Array(count);
  labels.forEach((own, pixel) => {
    const [x, y] = [pixel % width, Math.floor(pixel / width)];
    objectOf[own] =
      1 + rectangles.findIndex(([left, top, right, bottom]) => x >= left && x < right && y >= top && y < bottom);
  });
  const strength = randomValues(edges.count, 'noise').map(
    (noise, edge) => 0.05 * noise + (objectOf[edges.first[edge]] === objectOf[edges.second[edge]] ? 0 : 0.9),
  );
  const grey = Float32Array.from(labels, (own) => 60 * objectOf[own]);
  const objects = rectangles.map((_, index) => [...objectOf.keys()].filter((own) => objectOf[own] === index + 1));
  return { strength, planes: [grey, grey, grey], objectOf, objects };
}
