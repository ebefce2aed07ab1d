import { MinHeap } from '../min-heap';
import type { OverlapGraph } from '../overlap-graph';

export interface Ranking {
  readonly order: Int32Array;
  /** What each added when it was taken: its own promise if it overlaps no other region. Never rising. */
  readonly gains: Float32Array;
}

/** Regions that overlap stand for the same object, and so share its promise among them. */
function shareAmongRivals(promise: Float32Array, { offsets, others, overlaps }: OverlapGraph): Float32Array {
  return promise.map((own, region) => {
    let crowd = own;
    for (let pair = offsets[region]; pair < offsets[region + 1]; pair++)
      crowd += promise[others[pair]] * overlaps[pair];
    return crowd > 0 ? (own * own) / crowd : 0;
  });
}

/**
 * Takes every region for a possible object, weighted by its promise, and greedily picks the regions that raise the
 * expected best overlap most. An overlap below the graph's least counts as that.
 */
export function diversify(promise: Float32Array, graph: OverlapGraph, top: number): Ranking {
  const { offsets, others, overlaps, least } = graph;
  const weights = shareAmongRivals(promise, graph);
  const covered = new Float32Array(promise.length).fill(least);
  const gainOf = (region: number): number => {
    let gain = weights[region] * (1 - covered[region]);
    for (let pair = offsets[region]; pair < offsets[region + 1]; pair++) {
      const rise = overlaps[pair] - covered[others[pair]];
      // The positive part of the rise, without a branch that would be mispredicted.
      gain += 0.5 * (rise + Math.abs(rise)) * weights[others[pair]];
    }
    return gain / (1 - least);
  };

  const queue = new MinHeap(promise.length);
  for (let region = 0; region < promise.length; region++) queue.set(region, -gainOf(region));
  const order = new Int32Array(Math.min(top, promise.length));
  const gains = new Float32Array(order.length);
  for (let taken = 0; taken < order.length;) {
    // Gains only fall, so a region that stays on top with its gain brought up to date is the best.
    const region = queue.top;
    queue.set(region, -gainOf(region));
    if (queue.top !== region) continue;
    order[taken] = region;
    gains[taken++] = -queue.keys[region];
    queue.remove(region);
    covered[region] = 1;
    for (let pair = offsets[region]; pair < offsets[region + 1]; pair++) {
      if (overlaps[pair] > covered[others[pair]]) covered[others[pair]] = overlaps[pair];
    }
  }
  return { order, gains };
}
