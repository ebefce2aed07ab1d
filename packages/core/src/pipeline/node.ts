import { ConfigError } from '../errors';
import { KIND_NAMES } from '../stage/kinds';
import type { Stage, StageOptions } from '../stage/stage';

/** The products that come with a frame. */
export const SOURCES = ['frame', 'measuredDepth', 'truth'] as const;
export type Source = (typeof SOURCES)[number];

export interface Link {
  readonly from: StageNode | Source;
  readonly optional?: boolean;
}

/** One use of a stage in a pipeline. */
export interface StageNode {
  /** Where the config has it, as in `descriptors.spin.reducer`; `derived.NAME` if it joined by itself. */
  readonly path: string;
  readonly stage: Stage;
  readonly options: StageOptions;
  readonly inputs: Map<string, Link>;
  /** What `collect` reads beyond `inputs`. */
  readonly trainingInputs: Map<string, Link>;
}

export function describeNode({ path, stage }: StageNode): string {
  return `the ${KIND_NAMES[stage.kind]} "${stage.id}" (${path})`;
}

/** The nodes that a node reads, in labelling or in training. */
export function upstreamOf({ inputs, trainingInputs }: StageNode): StageNode[] {
  return [...inputs.values(), ...trainingInputs.values()].flatMap(({ from }) => (typeof from === 'string' ? [] : from));
}

/** A giver, and all that labelling a frame with it reads, however indirectly. */
export function readBy(giver: StageNode | Source): Set<StageNode | Source> {
  const found = new Set([giver]);
  for (const node of found) if (typeof node !== 'string') node.inputs.forEach(({ from }) => found.add(from));
  return found;
}

export function needsDepth(giver: StageNode | Source): boolean {
  const needed = new Set([giver]);
  for (const node of needed) {
    if (typeof node !== 'string') node.inputs.forEach(({ from, optional }) => optional || needed.add(from));
  }
  return needed.has('measuredDepth');
}

export function nodesReadBy(giver: StageNode | Source): StageNode[] {
  return [...readBy(giver)].filter((node) => typeof node !== 'string');
}

/** The MiB that the stages of these nodes declare. */
export function memoryOf(nodes: readonly StageNode[]): number {
  const declared = [...new Set(nodes)].map((node) => {
    const memory = node.stage.memory?.(node.options) ?? 0;
    if (memory >= 0 && Number.isFinite(memory)) return memory;
    throw new ConfigError(`The memory of ${describeNode(node)} must be a number of MiB, not ${memory}.`);
  });
  return declared.reduce((sum, memory) => sum + memory, 0);
}

export function refuseCycles(node: StageNode, trail: readonly StageNode[], cleared: Set<StageNode>): void {
  if (cleared.has(node)) return;
  if (trail.includes(node)) {
    const cycle = [...trail.slice(trail.indexOf(node)), node].map(({ path }) => path);
    throw new ConfigError(`These stages need each other in a cycle: ${cycle.join(' → ')}.`);
  }
  for (const earlier of upstreamOf(node)) refuseCycles(earlier, [...trail, node], cleared);
  cleared.add(node);
}
