import { scoreProposals, tallyProposals } from '@depthcut/metrics';
import { loadPipeline } from '@depthcut/presets';
import { openSplit } from '../paper/split';
import { writeTable } from '../table';
import { OVERLAP_HEADINGS, overlapCells, tallyFrames } from './overlaps';

const TOPS = [10, 50, 100, 300];

/** `model` must be trained on `fit` alone. */
export async function measureRanked(model: string, frames = 'Infinity'): Promise<void> {
  if (!model) throw new Error('Name a model that is trained on `fit`.');
  const tallies = await tallyFrames(
    await loadPipeline({ model }),
    await openSplit('val', Number(frames)),
    async (run, truth) => {
      const { labels } = await run.get('outlines');
      return {
        pool: tallyProposals(await run.get('pool'), labels, truth),
        ranked: tallyProposals((await run.get('proposals')).regions, labels, truth),
      };
    },
  );
  const ranked = tallies.map((tally) => tally.ranked);
  const pool = scoreProposals(tallies.map((tally) => tally.pool));
  writeTable('proposals.md', 'ranked', [
    [`Regions, ${tallies.length} frames`, ...OVERLAP_HEADINGS],
    ...TOPS.map((top) => [`The first ${top}`, ...overlapCells(scoreProposals(ranked, top))]),
    [`The whole pool, ${pool.proposals.toFixed(0)}`, ...overlapCells(pool)],
  ]);
}
