import { selectRegions, type Proposals } from '@depthcut/core';
import { overlapGraph, type PlacedRegions } from '../overlap-graph';
import { diversify } from './diversify';

/** A region's promise is its expected overlap to this power, which rewards a chance of a close fit. */
export const PROMISE_POWER = 3;

export const TUNE = { least: 0.4, shortlist: 1500 };

/** The places of the `count` highest values; of equal ones, the first. */
function highest(values: Float32Array, count: number): Int32Array {
  const places = new Int32Array(Math.min(count, values.length));
  const sorted = values.toSorted().subarray(values.length - places.length);
  let ties = sorted.lastIndexOf(sorted[0]) + 1;
  for (let index = 0, found = 0; found < places.length; index++) {
    if (values[index] > sorted[0] || (values[index] === sorted[0] && ties-- > 0)) places[found++] = index;
  }
  return places;
}

/** The `top` regions that together cover the likely objects best. `sizes` are the superpixels'. */
export function rankRegions(placed: PlacedRegions, promise: Float32Array, sizes: Int32Array, top: number): Proposals {
  const shortlist = highest(promise, Math.max(TUNE.shortlist, top));
  const listed = new Float32Array(shortlist.length).map((_, place) => promise[shortlist[place]]);
  const { order, gains } = diversify(listed, overlapGraph(placed, shortlist, sizes, TUNE.least), top);
  const chosen = order.map((place) => shortlist[place]);
  return {
    regions: selectRegions(placed.regions, chosen),
    scores: gains.map((gain) => Math.min(gain, 1) ** (1 / PROMISE_POWER)),
  };
}
