import type { Frame, LabelledFrame, LabelMap } from '@depthcut/core/internal';
import { tallySuperpixels } from '@depthcut/metrics';
import { graphOptions, segmentGraph } from '@depthcut/superpixels/internal';
import { spread } from '../nyu';
import { writeTable } from '../table';
import { openNyu, readObjects, SCORED_FRAMES } from './data';
import { SCORE_HEADINGS, scoreCells } from './scores';
import { DEFAULT_WEIGHTS, HOLE_BLIND_WEIGHTS, PRINTED_WEIGHT, type Weights } from './weights';

const NYU_SEGMENTS = 400;
const OBJECT_SEGMENTS = 15;
const FIRST_K = 150;
const FRAMES_FOR_A_GUESS = 10;
const SEARCH_ROUNDS = 10;
const COUNT_TOLERANCE = 0.03;
/** The count falls a little slower than 1/k. */
const STEP_POWER = 1.3;

type Segment = (frame: Frame, k: number) => LabelMap;

/** From `start`, the `k` that gives `segments` on average, and the maps that it gives. */
function findK(
  frames: readonly LabelledFrame[],
  segment: Segment,
  segments: number,
  start: number,
): { k: number; maps: LabelMap[] } {
  for (let k = start, round = 1; ; round++) {
    const maps = frames.map(({ frame }) => segment(frame, k));
    const miss = maps.reduce((sum, { count }) => sum + count, 0) / (frames.length * segments);
    if (Math.abs(miss - 1) < COUNT_TOLERANCE || round === SEARCH_ROUNDS) return { k, maps };
    k = Math.round(k * miss ** STEP_POWER);
  }
}

function scoreWeights(
  frames: readonly LabelledFrame[],
  weights: Weights,
  segments: number,
  minSize?: number,
): string[][] {
  const rows = Object.entries(weights).map(([name, weigh]) => {
    const segment: Segment = (frame, k) => segmentGraph(frame, weigh(frame), graphOptions.parse({ k, minSize }));
    const guess = findK(spread(frames, FRAMES_FOR_A_GUESS), segment, segments, FIRST_K).k;
    const { k, maps } = findK(frames, segment, segments, guess);
    return [name, String(k), ...scoreCells(maps.map(({ labels }, at) => tallySuperpixels(labels, frames[at].truth)))];
  });
  return [[`Weight (${frames.length} frames)`, '`k`', ...SCORE_HEADINGS], ...rows];
}

export async function scoreGraphOnNyu(minSize = '50', count = SCORED_FRAMES): Promise<void> {
  const frames = await Promise.all((await openNyu(Number(count))).map(({ read }) => read()));
  const weights = { ...DEFAULT_WEIGHTS, ...PRINTED_WEIGHT };
  writeTable('superpixels.md', `graph-${minSize}`, scoreWeights(frames, weights, NYU_SEGMENTS, Number(minSize)));
}

export async function scoreGraphOnObjects(): Promise<void> {
  const weights = { ...DEFAULT_WEIGHTS, ...PRINTED_WEIGHT, ...HOLE_BLIND_WEIGHTS };
  writeTable('superpixels.md', 'objects', scoreWeights(await readObjects(), weights, OBJECT_SEGMENTS));
}
