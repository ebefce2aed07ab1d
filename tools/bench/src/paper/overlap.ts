import type { Pipeline } from '@depthcut/core';
import { scoreProposals, tallyProposals, type ProposalScores, type ProposalTally } from '@depthcut/metrics/internal';
import { loadPipeline } from '@depthcut/presets';
import { spread } from '../nyu';
import { report, train, type Split } from './split';

/** The curves need fewer frames than the table: each frame has many objects. */
const FRAMES = 150;
const WHOLE_POOL = 'ranker.top=1000';
const WITHOUT_DEPTH = ['regressor=none', 'boundaries.useDepth=false', 'ranker.useDepth=false'];

async function scorePool(pipeline: Pipeline, test: Split, withDepth: boolean): Promise<ProposalScores> {
  const names = spread(test.names, FRAMES);
  const tallies: ProposalTally[] = [];
  for (const name of names) {
    const { frame, truth } = await test.read(name);
    const { regions, outlines } = await pipeline.propose(withDepth ? frame : { ...frame, depth: undefined });
    report('proposing', tallies.push(tallyProposals(regions, outlines.labels, truth)), names.length);
  }
  return scoreProposals(tallies);
}

/** The ranked pool's best overlaps, from the trained config and from one that never sees depth. */
export async function measureOverlaps(
  { model }: Pipeline,
  training: Split,
  test: Split,
): Promise<Record<string, ProposalScores>> {
  const colorOnly = await loadPipeline({ model: null, config: 'cpmc-o2p', set: [WHOLE_POOL, ...WITHOUT_DEPTH] });
  const read: Split['read'] = async (name) => {
    const { frame, truth } = await training.read(name);
    return { frame: { ...frame, depth: undefined }, truth };
  };
  return {
    'colour and depth': await scorePool(await loadPipeline({ model, set: [WHOLE_POOL] }), test, true),
    'colour alone': await scorePool(await train(colorOnly, { ...training, read }), test, false),
  };
}
