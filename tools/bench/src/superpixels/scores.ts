import { scoreSuperpixels, type SuperpixelTally } from '@depthcut/metrics/internal';

export const SCORE_HEADINGS = ['Segments', 'Boundary recall', 'Undersegmentation error', 'Achievable accuracy'];

export function scoreCells(tallies: readonly SuperpixelTally[]): string[] {
  const { superpixels, boundaryRecall, undersegmentationError, achievableAccuracy } = scoreSuperpixels(tallies);
  return [
    superpixels.toFixed(0),
    ...[boundaryRecall, undersegmentationError, achievableAccuracy].map((score) => score.toFixed(3)),
  ];
}
