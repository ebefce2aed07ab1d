import type { FrameRun, Pipeline, Truth } from '@depthcut/core/internal';
import type { OverlapsBothWays } from '@depthcut/metrics/internal';
import type { Split } from '../paper/split';

export const OVERLAP_HEADINGS = ['Best overlap', 'By size', 'Unlabelled counted', 'By size'];

export function overlapCells(scores: OverlapsBothWays): string[] {
  return [scores, scores.countingUnlabelled].flatMap(({ bestOverlap, weightedBestOverlap }) => [
    bestOverlap.toFixed(3),
    weightedBestOverlap.toFixed(3),
  ]);
}

/** What `tally` makes of each frame of a split. */
export async function tallyFrames<Tally>(
  pipeline: Pipeline,
  { names, read }: Split,
  tally: (run: FrameRun, truth: Truth) => Promise<Tally>,
): Promise<Tally[]> {
  const tallies: Tally[] = [];
  for (const name of names) {
    const { frame, truth } = await read(name);
    tallies.push(await tally(pipeline.open(frame), truth));
  }
  return tallies;
}
