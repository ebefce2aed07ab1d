import { selectRegions, type Proposals } from '@depthcut/core/internal';
import { highest } from '../highest';
import { overlapGraph, type PlacedRegions } from '../overlap-graph';
import { diversify } from './diversify';

/** A region's promise is its expected overlap to this power, which rewards a chance of a close fit. */
export const PROMISE_POWER = 3;

/** Only this many of the most promising regions, or `top` if that is more, are compared with one another. */
const SHORTLIST = 1500;

/** Regions with a lower IoU count as unrelated. */
const LEAST_OVERLAP = 0.35;

/** The `top` regions that together cover the likely objects best. `sizes` are the superpixels'. */
export function rankRegions(placed: PlacedRegions, promise: Float32Array, sizes: Int32Array, top: number): Proposals {
  const shortlist = highest(promise, Math.max(SHORTLIST, top));
  const listed = new Float32Array(shortlist.length).map((_, place) => promise[shortlist[place]]);
  const { order, gains } = diversify(listed, overlapGraph(placed, shortlist, sizes, LEAST_OVERLAP), top);
  const chosen = order.map((place) => shortlist[place]);
  return {
    regions: selectRegions(placed.regions, chosen),
    scores: gains.map((gain) => Math.min(gain, 1) ** (1 / PROMISE_POWER)),
  };
}
