import type { Model } from '@depthcut/core';
import type { FrameReport } from './frame-report';

/** How many times nearer or farther than any training frame a frame may be before that is worth a warning. */
const DISTANCE_LEEWAY = 2;

/** The report, with a warning if the frame lies far outside the distances that the model was trained on. */
export function withDistanceWarning(
  report: FrameReport,
  frame: { readonly color: string; readonly depth?: string },
  model?: Model,
): FrameReport {
  if (!report.depth || !model?.training.distances) return report;
  const { median } = report.depth;
  const [near, far] = model.training.distances;
  if (median >= near / DISTANCE_LEEWAY && median <= far * DISTANCE_LEEWAY) return report;
  const advice = report.depth.unit.source === 'assumed' ? 'Check --depth-unit, or train' : 'Train';
  const warning =
    `${frame.depth ?? frame.color}: the median distance is ${median.toFixed(2)} m, but the model was trained on ` +
    `${near.toFixed(2)} to ${far.toFixed(2)} m. ${advice} a model on such frames.`;
  return { ...report, warnings: [...report.warnings, warning] };
}
