import type { TrainedGraph } from '../model/trained-graph';
import type { StageGraph } from '../pipeline/graph';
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
export function canTakeOver(node: StageNode, from: TrainedGraph, taken: readonly string[]): boolean {
  const trained = from.graph.nodes.get(node.path);
  if (!trained || node.stage.learning?.usesClasses || from.mismatch(node)) return false;
  const [now, then] = [learnersBefore(node), learnersBefore(trained)];
  return now.length === then.length && now.every(({ path }) => taken.includes(path));
}
