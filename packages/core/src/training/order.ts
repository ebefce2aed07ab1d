import type { TrainedGraph } from '../model/trained-graph';
import type { StageGraph } from '../pipeline/graph';
import { layoutOf } from '../pipeline/layout';
import { upstreamOf, type StageNode } from '../pipeline/node';

/** All that a node reads in labelling or in training, however indirectly. */
export function nodesBefore(node: StageNode): StageNode[] {
  const found = new Set(upstreamOf(node));
  for (const earlier of found) upstreamOf(earlier).forEach((next) => found.add(next));
  return [...found];
}

export function learnersBefore(node: StageNode): StageNode[] {
  return nodesBefore(node).filter(({ stage }) => stage.learning);
}

/**
 * The stages that learn, but for those at `fitted`, in rounds. Each reads only stages of earlier rounds, so a round passes
 * over the frames once.
 */
export function trainingRounds(graph: StageGraph, fitted: readonly string[] = []): StageNode[][] {
  const waiting = new Set(
    [...graph.nodes.values()].filter(({ stage, path }) => stage.learning && !fitted.includes(path)),
  );
  const rounds: StageNode[][] = [];
  while (waiting.size > 0) {
    const round = [...waiting].filter((node) => !learnersBefore(node).some((earlier) => waiting.has(earlier)));
    round.forEach((node) => waiting.delete(node));
    rounds.push(round);
  }
  return rounds;
}

/** Weights carry over if they know nothing of classes, and the stage reads the very weights that it read then. */
function canTakeOver(node: StageNode, from: TrainedGraph, taken: readonly string[]): boolean {
  const trained = from.graph.nodes.get(node.path);
  if (!trained || node.stage.learning?.usesClasses || from.mismatch(node)) return false;
  const [now, then] = [learnersBefore(node), learnersBefore(trained)];
  return now.length === then.length && now.every(({ path }) => taken.includes(path));
}

/** The paths of the stages whose weights are taken over, in training on this many frames. */
export function stagesToReuse(graph: StageGraph, from: TrainedGraph, frames: number): string[] {
  const taken: string[] = [];
  for (const node of trainingRounds(graph).flat()) {
    if (frames < (node.stage.learning?.refitFrom ?? Infinity) && canTakeOver(node, from, taken)) taken.push(node.path);
  }
  return taken;
}

/** Whether a stage's earlier weights mean anything: a net that was fitted anew gives other features under the same name. */
export function canStartWarm(node: StageNode, from: TrainedGraph, taken: readonly string[]): boolean {
  const isAsBefore = ({ path, stage: { learning } }: StageNode): boolean =>
    !learning || learning.usesClasses || taken.includes(path);
  return !from.mismatch(node, { anyOptions: true }) && layoutOf(node).every(isAsBefore);
}

/** Whether every stage that learns classes can keep those of `from`. */
export function canExtend(graph: StageGraph, from: TrainedGraph): boolean {
  const taken = stagesToReuse(graph, from, 0);
  const learners = [...graph.nodes.values()].filter(({ stage }) => stage.learning?.usesClasses);
  return (
    learners.length > 0 && learners.every((node) => node.stage.learning?.extend && canStartWarm(node, from, taken))
  );
}
