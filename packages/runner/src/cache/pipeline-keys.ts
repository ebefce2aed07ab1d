import { reads, type Pipeline, type Registry, type Source, type StageNode } from '@depthcut/core';
import { createRegistry } from '@depthcut/presets';
import { hashFile, hashOf } from './hash';
import { isInputFile, loadedSource } from './plugin-source';

/** Small, and the end of much work. From these, a change to a later stage reruns little else. */
const CHECKPOINTS = ['boundaries', 'proposals', 'evidence'];

export type Giver = StageNode | Source;

let builtInStages: Registry | undefined;

function stringsIn(value: unknown): string[] {
  if (typeof value === 'string') return [value];
  return typeof value === 'object' && value !== null ? Object.values(value).flatMap(stringsIn) : [];
}

/** Adds to `Pipeline.keyOf` what it cannot know: the plugins' source, and the files that their options name. */
export class PipelineKeys {
  /** For each node whose stage comes from a plugin. */
  private readonly outside = new Map<StageNode, string>();
  private readonly keys = new Map<Giver, Promise<string>>();

  constructor(
    readonly pipeline: Pipeline,
    private readonly plugins: readonly string[],
  ) {}

  /** Of all that a result depends on but the frame and the build. */
  keyOf(giver: Giver): Promise<string> {
    const { pipeline } = this;
    const key =
      this.keys.get(giver) ??
      pipeline.keyOf(giver).then((own) => hashOf(own, pipeline.classes, this.sourceOf(this.readBy(giver))));
    this.keys.set(giver, key);
    return key;
  }

  /** Of the plugins' part in these nodes. */
  sourceOf(nodes: Iterable<StageNode> = this.pipeline.graph.nodes.values()): string[] {
    if (this.plugins.length === 0) return [];
    const builtIn = (builtInStages ??= createRegistry());
    const isOutside = ({ stage: { kind, id } }: StageNode): boolean =>
      this.pipeline.registry.has(kind, id) && !builtIn.has(kind, id);
    return [...nodes].filter(isOutside).map((node) => {
      const key =
        this.outside.get(node) ??
        hashOf(this.plugins.map(loadedSource), stringsIn(node.options).filter(isInputFile).map(hashFile));
      this.outside.set(node, key);
      return key;
    });
  }

  /** The nodes worth keeping on the way to these. */
  checkpointsOf(targets: readonly Giver[]): StageNode[] {
    const checkpoints = CHECKPOINTS.map((product) => this.pipeline.graph.giverOf(product) as StageNode);
    return checkpoints.filter((node) => targets.some((target) => reads(target, node)));
  }

  private readBy(giver: Giver): StageNode[] {
    return [...this.pipeline.graph.nodes.values()].filter((node) => reads(giver, node));
  }
}
