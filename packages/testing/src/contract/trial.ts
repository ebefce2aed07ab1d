import type { FrameRun, LabelledFrame, Pipeline, StageNode } from '@depthcut/core/internal';
import type { Situation } from './situations';

/** One place of the stage under test, on one frame. */
export interface Trial {
  readonly node: StageNode;
  readonly labelled: LabelledFrame;
  readonly run: FrameRun;
}

/** Whether the node is of no use outside training. */
function needsTruth({ inputs }: StageNode): boolean {
  return [...inputs.values()].some(
    ({ from, optional }) => !optional && (typeof from === 'string' ? from === 'truth' : needsTruth(from)),
  );
}

export function startTrial(pipeline: Pipeline, node: StageNode, situation: Situation): Trial {
  const labelled = situation.labelled();
  const truth = situation.training || needsTruth(node) ? labelled.truth : undefined;
  return { node, labelled, run: pipeline.open(labelled.frame, { truth, simulated: true }) };
}
