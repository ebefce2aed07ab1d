import { scoreProposals, tallyProposals } from '@depthcut/metrics';
import { loadPipeline } from '@depthcut/presets';
import { openSplit } from '../paper/split';
import { writeTable } from '../table';
import { OVERLAP_HEADINGS, overlapCells, tallyFrames } from './overlaps';

/** The pool of `cpmc-o2p`, for which nothing is trained. Without depth, the superpixels do not see it either. */
export async function measureCpmc(frames = 'Infinity'): Promise<void> {
  const val = await openSplit('val', Number(frames));
  const pipeline = await loadPipeline({ model: null, config: 'cpmc-o2p' });
  const withoutDepth: typeof val.read = async (name) => {
    const { frame, truth } = await val.read(name);
    return { frame: { ...frame, depth: undefined }, truth };
  };
  const rows = [[`Input, ${val.names.length} frames`, 'Regions', ...OVERLAP_HEADINGS]];
  for (const [input, read] of Object.entries({ 'Colour and depth': val.read, 'Colour alone': withoutDepth })) {
    const tallies = await tallyFrames(pipeline, { ...val, read }, async (run, truth) =>
      tallyProposals(await run.get('pool'), (await run.get('outlines')).labels, truth),
    );
    const scores = scoreProposals(tallies);
    rows.push([input, scores.proposals.toFixed(0), ...overlapCells(scores)]);
  }
  writeTable('proposals.md', 'cpmc', rows);
}
