import type { Frame, LabelMap } from '@depthcut/core';
import { tallySuperpixels, type SuperpixelTally } from '@depthcut/metrics';
import { graphOptions, segmentGraph } from '@depthcut/superpixels';
import { writeTable } from '../table';
import { openNyu, openObjects, spread, type FrameReader } from './data';
import { SCORE_HEADINGS, scoreCells } from './scores';
import { DEFAULT_WEIGHTS, HOLE_BLIND_WEIGHTS, PRINTED_WEIGHT, type Weights } from './weights';

const SEARCH_FRAMES = 50;
const SEARCH_ROUNDS = 8;
const COUNT_TOLERANCE = 0.015;

/** The `k` that gives `segments` on average. The count falls about as 1/k, so scaling by the miss homes in. */
function findK(frames: readonly Frame[], segment: (frame: Frame, k: number) => LabelMap, segments: number): number {
  let k = 150;
  for (let round = 0; round < SEARCH_ROUNDS; round++) {
    const miss = frames.reduce((sum, frame) => sum + segment(frame, k).count, 0) / (frames.length * segments);
    if (Math.abs(miss - 1) < COUNT_TOLERANCE) break;
    k = Math.round(k * miss ** 1.3);
  }
  return k;
}

async function scoreWeights(
  readers: readonly FrameReader[],
  weights: Weights,
  segments: number,
  minSizes: number[],
): Promise<string[][]> {
  const sample = await Promise.all(spread(readers, SEARCH_FRAMES).map(async (read) => (await read()).frame));
  const rows = minSizes.flatMap((minSize) =>
    Object.entries(weights).map(([name, weigh]) => {
      const segment = (frame: Frame, k: number): LabelMap =>
        segmentGraph(frame, weigh(frame), graphOptions.parse({ k, minSize }));
      return { name, minSize, segment, k: findK(sample, segment, segments), tallies: [] as SuperpixelTally[] };
    }),
  );
  for (const read of readers) {
    const { frame, truth } = await read();
    for (const { segment, k, tallies } of rows) tallies.push(tallySuperpixels(segment(frame, k).labels, truth));
  }
  return [
    ['Weight', '`minSize`', '`k`', ...SCORE_HEADINGS],
    ...rows.map(({ name, minSize, k, tallies }) => [name, String(minSize), String(k), ...scoreCells(tallies)]),
  ];
}

export async function scoreGraphOnNyu(): Promise<void> {
  const readers = (await openNyu()).map(({ read }) => read);
  writeTable(
    'superpixels.md',
    'nyu',
    await scoreWeights(readers, { ...DEFAULT_WEIGHTS, ...PRINTED_WEIGHT }, 400, [50, 150]),
  );
}

export async function scoreGraphOnObjects(): Promise<void> {
  const weights = { ...DEFAULT_WEIGHTS, ...PRINTED_WEIGHT, ...HOLE_BLIND_WEIGHTS };
  writeTable('superpixels.md', 'objects', await scoreWeights(openObjects(), weights, 15, [50]));
}
