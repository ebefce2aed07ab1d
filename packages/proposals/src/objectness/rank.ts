import { selectRegions, type Proposals } from '@depthcut/core';
import { overlapGraph, type PlacedRegions } from '../overlap-graph';
import { diversify, TUNE } from './diversify';

function highest(values: Float32Array, count: number): Int32Array {
  const limit = values.toSorted()[values.length - count] ?? -Infinity;
  const above = new Int32Array(values.length).map((_, index) => index).filter((index) => values[index] >= limit);
  return above.length > count ? above.sort((a, b) => values[b] - values[a] || a - b).subarray(0, count) : above;
}

export function rankRegions(placed: PlacedRegions, predicted: Float32Array, sizes: Int32Array, top: number): Proposals {
  const worth = predicted.map(
    (overlap, region) => Math.min(Math.max(overlap, 0), 1) * (placed.areas[region] / 76800) ** TUNE.size,
  );
  const shortlist = highest(worth, Math.max(TUNE.shortlist, top));
  const graph = overlapGraph(placed, shortlist, sizes, TUNE.least);
  const { order, scores } = diversify(
    new Float32Array(shortlist.length).map((_, place) => worth[shortlist[place]]),
    graph,
    top,
  );
  return {
    regions: selectRegions(
      placed.regions,
      order.map((place) => shortlist[place]),
    ),
    scores,
  };
}
