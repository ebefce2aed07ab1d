import type { Boundaries, Matrix, RegionSet, Superpixels } from '@depthcut/core/internal';
import { listRegionMembers, putMatrix, roundUp, takeMatrix, withArena, zeroMatrix } from '@depthcut/kernels/internal';
import { kernels } from '../kernels';

/** What is summed along edges, in crossings. "Above" is the part of an edge that has the neighbour above it. */
export const EDGE_SUMS = {
  above: 0,
  below: 1,
  length: 2,
  strengthAbove: 3,
  strengthBelow: 4,
  strength: 5,
  strengthSquared: 6,
  strong: 7,
} as const;

const EDGE_VALUES = 8;
const STRONG_BOUNDARY = 0.5;

/** Where the parts of a row of `sumOutlines` begin. */
export const OUTLINE = 0;
export const INNER = EDGE_VALUES;
export const NEIGHBOURS = 2 * EDGE_VALUES;

/** `EDGE_SUMS` for each slot of the adjacency. */
function slotValues(
  { width, labels, count, edges, crossings, adjacency }: Superpixels,
  { strength }: Boundaries,
): Float32Array {
  // Per edge, the crossings at which its first superpixel is the upper one, then those at which its second is.
  const upper = new Int32Array(2 * edges.count);
  for (let crossing = 0; crossing < crossings.count; crossing++) {
    const from = crossings.from[crossing];
    const edge = crossings.edge[crossing];
    if (crossings.to[crossing] - from === width) upper[2 * edge + Number(labels[from] !== edges.first[edge])]++;
  }
  const values = new Float32Array(EDGE_VALUES * adjacency.offsets[count]);
  for (let slot = 0, at = 0; at < values.length; slot++, at += EDGE_VALUES) {
    const edge = adjacency.edge[slot];
    const neighbourSide = Number(adjacency.neighbour[slot] !== edges.first[edge]);
    const above = upper[2 * edge + neighbourSide];
    const below = upper[2 * edge + 1 - neighbourSide];
    const length = edges.length[edge];
    values[at + EDGE_SUMS.above] = above;
    values[at + EDGE_SUMS.below] = below;
    values[at + EDGE_SUMS.length] = length;
    values[at + EDGE_SUMS.strengthAbove] = above * strength[edge];
    values[at + EDGE_SUMS.strengthBelow] = below * strength[edge];
    values[at + EDGE_SUMS.strength] = length * strength[edge];
    values[at + EDGE_SUMS.strengthSquared] = length * strength[edge] ** 2;
    values[at + EDGE_SUMS.strong] = strength[edge] > STRONG_BOUNDARY ? length : 0;
  }
  return values;
}

/**
 * A row per region: `EDGE_SUMS` over its outline; the same over its inner edges, each taken from both sides; and its
 * neighbours' `means` summed by their contact above, below and all round, in three blocks of equal width.
 */
export function sumOutlines(
  superpixels: Superpixels,
  boundaries: Boundaries,
  means: Matrix,
  regions: RegionSet,
): Matrix {
  const { adjacency } = superpixels;
  return withArena((arena) => {
    const table = putMatrix(arena, means, roundUp(means.columns, 4));
    const { offsets, members } = listRegionMembers(arena, regions);
    const sums = zeroMatrix(arena, regions.count, NEIGHBOURS + 3 * table.columns);
    kernels().sumOutlines(
      arena.put(regions.bits),
      regions.words,
      offsets,
      members,
      regions.count,
      arena.put(adjacency.offsets),
      arena.put(adjacency.neighbour),
      arena.put(slotValues(superpixels, boundaries)),
      table.address,
      table.columns,
      arena.allocate(adjacency.neighbour.length),
      sums.address,
    );
    return takeMatrix(arena, sums);
  });
}
