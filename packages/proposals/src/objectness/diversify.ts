import { MinHeap } from '../min-heap';
import type { OverlapGraph } from '../overlap-graph';

export interface Ranking {
  readonly order: Int32Array;
  readonly scores: Float32Array;
}

export const TUNE = {
  mode: 'cover',
  penalty: 0.8,
  power: 2,
  least: 0.3,
  wp: 1,
  dp: 1,
  de: 1,
  gp: 1,
  size: 0,
  shortlist: 4000,
};

export function diversify(predicted: Float32Array, { offsets, others, overlaps }: OverlapGraph, top: number): Ranking {
  const count = predicted.length;
  const nearest = new Float32Array(count).fill(TUNE.least);
  let worth = (region: number): number =>
    predicted[region] * (1 - TUNE.penalty * ((nearest[region] - TUNE.least) / (1 - TUNE.least)) ** TUNE.power);
  if (TUNE.mode === 'cover') {
    const raw = predicted.map((value) => Math.max(value, 1e-6) ** TUNE.wp);
    const weights = raw.map((own, region) => {
      let crowd = own;
      for (let pair = offsets[region]; pair < offsets[region + 1]; pair++)
        crowd += raw[others[pair]] * overlaps[pair] ** TUNE.dp;
      return own * (own / crowd) ** TUNE.de;
    });
    worth = (region) => {
      let gain = weights[region] * (1 - nearest[region]);
      for (let pair = offsets[region]; pair < offsets[region + 1]; pair++) {
        gain += weights[others[pair]] * Math.max(0, overlaps[pair] - nearest[others[pair]]);
      }
      return gain * predicted[region] ** (TUNE.gp - 1);
    };
  }
  const queue = new MinHeap(count);
  for (let region = 0; region < count; region++) queue.set(region, -worth(region));
  const order = new Int32Array(Math.min(top, count));
  const scores = new Float32Array(order.length);
  for (let taken = 0; taken < order.length;) {
    const region = queue.top;
    queue.set(region, -worth(region));
    if (queue.top !== region) continue;
    order[taken] = region;
    scores[taken++] = -queue.keys[region];
    queue.remove(region);
    nearest[region] = 1;
    for (let pair = offsets[region]; pair < offsets[region + 1]; pair++) {
      nearest[others[pair]] = Math.max(nearest[others[pair]], overlaps[pair]);
    }
  }
  return { order, scores };
}
