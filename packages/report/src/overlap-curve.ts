import { scoreProposals, type ProposalTally } from '@depthcut/metrics/internal';
import type { Chart } from './format';

const TOPS = [1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 2000, 5000, Infinity];
const SERIES = [
  ['bestOverlap', 'Best overlap'],
  ['recall50', 'Recall at 0.5'],
  ['recall75', 'Recall at 0.75'],
] as const;

/** Overlap against k in a form that adds up over frames, so that no frame's objects need be kept. */
export interface OverlapSums {
  readonly objects: number;
  /** The most in any frame. */
  readonly proposals: number;
  /** Over the objects: a row per top, and a column per series. */
  readonly sums: readonly (readonly number[])[];
}

export function sumOverlaps(tally: ProposalTally, most = Infinity): OverlapSums {
  const objects = tally.objects.length;
  const sums = TOPS.map((top) => {
    const scores = scoreProposals([tally], Math.min(top, most));
    return SERIES.map(([key]) => objects && objects * scores[key]);
  });
  return { objects, proposals: Math.min(tally.proposals, most), sums };
}

export function addOverlaps(first: OverlapSums, second: OverlapSums): OverlapSums {
  return {
    objects: first.objects + second.objects,
    proposals: Math.max(first.proposals, second.proposals),
    sums: first.sums.map((row, step) => row.map((total, series) => total + second.sums[step][series])),
  };
}

export function overlapChart({ objects, proposals, sums }: OverlapSums): Chart | undefined {
  if (objects === 0 || proposals === 0) return undefined;
  const tops = [...TOPS.filter((top) => top < proposals), proposals];
  return {
    title: 'Overlap against k',
    hint: 'How well the first k proposals fit the true objects',
    x: { label: 'Proposals a frame, k', scale: 'count' },
    series: SERIES.map(([, label], series) => ({
      label,
      points: tops.map((top, step) => [top, sums[step][series] / objects]),
    })),
  };
}
