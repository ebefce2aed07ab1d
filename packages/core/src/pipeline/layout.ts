import type { StageKind } from '../stage/kinds';
import { describeNode, type StageNode } from './node';

/** The kinds that decide what each column means to a stage that reads their result. */
const LAYOUT_KINDS: readonly StageKind[] = ['descriptor', 'pooler', 'reducer'];

/** The descriptors, poolers and reducers whose columns a node reads, directly or through derivations, in order. */
export function layoutOf(node: StageNode, found = new Set<StageNode>()): StageNode[] {
  for (const { from } of node.inputs.values()) {
    if (typeof from === 'string' || found.has(from)) continue;
    if (from.stage.kind !== 'derivation' && !LAYOUT_KINDS.includes(from.stage.kind)) continue;
    found.add(from);
    layoutOf(from, found);
  }
  return [...found].filter(({ stage }) => stage.kind !== 'derivation');
}

function changedOption(now: StageNode, trained: StageNode, keys: readonly string[]): string | undefined {
  const show = (node: StageNode, key: string): string | undefined => JSON.stringify(node.options[key]);
  const key = keys.find((name) => show(now, name) !== show(trained, name));
  return key && `${now.path}.${key} was ${show(trained, key)} in training and is now ${show(now, key)}`;
}

/** Why weights fitted for `trained` mean nothing to the same stage as `now` has it; undefined if they hold. */
export function layoutChange(now: StageNode, trained: StageNode): string | undefined {
  const [reads, read] = [layoutOf(now), layoutOf(trained)];
  const ids = (nodes: StageNode[]): string => nodes.map(({ stage }) => stage.id).join(', ') || 'nothing';
  if (ids(reads) !== ids(read))
    return `${describeNode(now)} learned from ${ids(read)}, and would now read ${ids(reads)}`;
  return reads
    .map((node, index) => changedOption(node, read[index], Object.keys(node.stage.options.shape)))
    .find(Boolean);
}

/** The same, and also for a change to an option of the stage's own that shapes its weights. */
export function weightsChange(now: StageNode, trained: StageNode): string | undefined {
  return layoutChange(now, trained) ?? changedOption(now, trained, now.stage.learning?.options ?? []);
}
