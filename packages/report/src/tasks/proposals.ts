import type { Found } from '@depthcut/engine/internal';
import { scoreProposals, type ProposalScores, type ProposalTally } from '@depthcut/metrics/internal';
import type { Key } from '../format';
import { sumOverlaps } from '../overlap-curve';
import { COLORS, objectKeys, sketchTrueObjects } from './keys';
import { figure, type FrameContext, type ReportTask } from './task';

interface BestProposal {
  /** The true object. */
  readonly key: Key;
  readonly pixels: number;
  /** From 1; 0 if no proposal touches the object. */
  readonly rank: number;
  readonly overlap: number;
}

const BEST_OVERLAP = figure('bestOverlap', 'Best overlap', "The mean of each object's highest IoU", 'fraction');
const RECALL_50 = figure('recall50', 'Recall at 0.5', 'The share of objects with a proposal of that IoU or more');
const RECALL_75 = figure('recall75', 'Recall at 0.75', 'The share of objects with a proposal of that IoU or more');
const OBJECTS = figure('objects', 'Objects', 'True objects, walls and floors included', 'count');

function bestProposals({ objects }: ProposalTally, { truth, classes, top = Infinity }: FrameContext): BestProposal[] {
  return objectKeys(truth, classes).map((key, index) => {
    const { pixels, leavingOutUnlabelled } = objects[index];
    const [rank, overlap] = leavingOutUnlabelled.findLast(([from]) => from <= top) ?? [0, 0];
    return { key, pixels, rank, overlap };
  });
}

function gradeOf(overlap: number): Pick<Key, 'name' | 'color' | 'isFault'> {
  if (overlap >= 0.75) return { name: '≥ 0.75', color: COLORS.right };
  if (overlap >= 0.5) return { name: '≥ 0.5', color: COLORS.doubtful };
  return { name: '< 0.5', color: COLORS.wrong, isFault: true };
}

export const proposalsTask: ReportTask<Found['proposals'], ProposalTally, ProposalScores> = {
  headline: [
    BEST_OVERLAP,
    figure('weightedBestOverlap', 'By size', "Best overlap, weighted by the objects' pixels", 'fraction'),
    RECALL_50,
    RECALL_75,
    figure('proposals', 'Proposals', 'The mean number in a frame', 'count'),
  ],
  frameColumns: [BEST_OVERLAP, RECALL_50, OBJECTS],
  confusionUnit: 'objects',

  describeFrame(tally, context) {
    const { bestOverlap, recall50 } = scoreProposals([tally], context.top);
    const best = bestProposals(tally, context).flatMap(({ key: { classId }, overlap }) => {
      return classId ? [{ classId, overlap }] : [];
    });
    return {
      values: [bestOverlap, recall50, tally.objects.length],
      confusion: best.map(({ classId, overlap }) => [classId, overlap >= 0.5 ? classId : 0, 1]),
      classSums: best.map(({ classId, overlap }) => [classId, 1, overlap, +(overlap >= 0.5), +(overlap >= 0.75)]),
      overlaps: sumOverlaps(tally, context.top),
    };
  },

  classTable: (_, classSums, classes) => ({
    columns: [BEST_OVERLAP, RECALL_50, RECALL_75, OBJECTS],
    rows: classes.flatMap(({ id, name }) => {
      const [objects, ...sums] = classSums.get(id) ?? [0];
      return objects > 0 ? [{ name, classId: id, values: [...sums.map((total) => total / objects), objects] }] : [];
    }),
  }),

  sketch({ maskAt }, tally, context) {
    const { truth, classes } = context;
    const best = bestProposals(tally, context);
    const painted = new Uint16Array(truth.objects.length);
    // Large objects first, so that small ones stay in sight.
    for (const { key, rank } of best.filter(({ rank }) => rank > 0).sort((a, b) => b.pixels - a.pixels)) {
      const mask = maskAt(rank - 1);
      for (let pixel = 0; pixel < painted.length; pixel++) if (mask[pixel]) painted[pixel] = key.id;
    }
    const ranks = best.map(({ key, rank }) => ({ ...key, detail: `proposal ${rank}` }));
    const grades = best.map(({ key, overlap }) => ({
      id: key.id,
      ...gradeOf(overlap),
      detail: `IoU ${overlap.toFixed(2)}`,
    }));
    return {
      truth: sketchTrueObjects(truth, objectKeys(truth, classes)),
      prediction: { style: 'areas', ids: painted, keys: ranks },
      error: sketchTrueObjects(truth, grades),
    };
  },
};
