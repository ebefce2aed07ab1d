import type { DetectedObject, Frame } from '@depthcut/core/internal';

/** A mask as stretches of rows, in reading order: each one's first pixel, and the one after its last. */
export type Runs = number[];

/** An object with depth at a smaller share of its pixels has its score raised to the power. */
const LEAST_MEASURED = 0.25;
const UNMEASURED_POWER = 3;

export function measureRuns(runs: Runs, width: number): Pick<DetectedObject, 'area' | 'bounds'> {
  let [area, left, right] = [0, width, 0];
  for (let at = 0; at < runs.length; at += 2) {
    const length = runs[at + 1] - runs[at];
    area += length;
    left = Math.min(left, runs[at] % width);
    right = Math.max(right, (runs[at] % width) + length);
  }
  const [top, last] = [Math.floor(runs[0] / width), Math.floor(runs[runs.length - 2] / width)];
  return { area, bounds: [left, top, right - left, last - top + 1] };
}

/**
 * Most objects that lie in a hole of the depth are made up from the filling, and score low. Glass and black things lie
 * there too, so the score is lowered in a way that a sure one survives.
 */
export function weighByDepth(score: number, runs: Runs, { depth, width }: Frame): number {
  if (!depth) return score;
  let missing = LEAST_MEASURED * measureRuns(runs, width).area;
  for (let at = 0; at < runs.length && missing > 0; at += 2) {
    for (let pixel = runs[at]; pixel < runs[at + 1]; pixel++) if (depth[pixel] > 0) missing--;
  }
  return missing > 0 ? score ** UNMEASURED_POWER : score;
}
