import type { Checker } from '../checks/checker';
import { checkFrame } from '../checks/frame';
import { once } from '../collections';
import type { Frame, Truth } from '../data/frame';
import { InputError } from '../errors';
import type { ProductName, Products } from '../stage/products';
import type { Compute, StageInputs } from '../stage/stage';
import type { StageGraph } from './graph';
import { readBy, type Link, type Source, type StageNode } from './node';

/** What a run needs of its pipeline. */
interface Stages {
  readonly graph: StageGraph;
  readonly checker: Checker;
  keyOf(node: StageNode): Promise<string>;
  computeOf(node: StageNode): Promise<Compute>;
}

/**
 * The results of one frame object. Pipelines that share a cache recompute only what differs between them. Handed
 * another frame, it starts afresh.
 */
export type ProductCache = Map<string, Promise<unknown>>;

export interface RunOptions {
  /** For training only: with it, the true objects join the regions. */
  readonly truth?: Truth;
  readonly cache?: ProductCache;
  /** The frame was made by a program, as a training copy is, and is not checked. */
  readonly simulated?: boolean;
  /** The results so far. Those that it holds at first are not computed. */
  readonly results?: Map<StageNode, Promise<unknown>>;
}

/** The frame that each cache was last handed, and how many it has seen: runs of earlier ones may still be under way. */
const tenants = new WeakMap<ProductCache, { frame: WeakRef<Frame>; number: number }>();

function moveIn(cache: ProductCache, frame: Frame): number {
  const last = tenants.get(cache);
  if (last?.frame.deref() === frame) return last.number;
  const number = (last?.number ?? 0) + 1;
  cache.clear();
  tenants.set(cache, { frame: new WeakRef(frame), number });
  return number;
}

const NO_DEPTH =
  'The frame has no depth. Give its depth map too: colour alone is enough only for superpixels, and for labels and masks from ' +
  'nyu40-medium, nyu40-large and models trained from them.';

/** One frame in one pipeline. Each product is computed once, when it is first asked for. */
export class FrameRun {
  /** Milliseconds in each stage that ran, by path. */
  readonly timings: Record<string, number> = {};
  private readonly sources: Record<Source, unknown>;
  private readonly results: Map<StageNode, Promise<unknown>>;
  private readonly tenant?: number;
  private readonly computable = new Map<StageNode, boolean>();

  constructor(
    private readonly pipeline: Stages,
    given: Frame,
    private readonly options: RunOptions,
  ) {
    const frame = options.simulated ? given : checkFrame(given);
    this.sources = { frame, measuredDepth: frame.depth, truth: options.truth };
    this.results = options.results ?? new Map<StageNode, Promise<unknown>>();
    this.tenant = options.cache && moveIn(options.cache, given);
  }

  /** False for what needs depth in a colour-only frame, truth outside training, or a stage that is left out. */
  has(product: ProductName): boolean {
    const { graph } = this.pipeline;
    return graph.gives(product) && this.canCompute(graph.giverOf(product));
  }

  async get<Name extends ProductName>(product: Name): Promise<Products[Name]> {
    return (await this.result(this.pipeline.graph.giverOf(product))) as Products[Name];
  }

  /** What a node gives, for one with no product name, such as a descriptor. */
  async result(giver: StageNode | Source): Promise<unknown> {
    if (!this.canCompute(giver)) {
      if (this.sources.measuredDepth) throw new InputError('The frame has no labels, which only training provides.');
      throw new InputError(NO_DEPTH);
    }
    if (typeof giver === 'string') return this.sources[giver];
    return once(this.results, giver, () => this.computeOrRecall(giver));
  }

  async gather(links: Iterable<[string, Link]>): Promise<StageInputs> {
    const inputs: StageInputs = {};
    for (const [name, { from, optional }] of links) {
      if (!optional || this.canCompute(from)) inputs[name] = await this.result(from);
    }
    return inputs;
  }

  private canCompute(giver: StageNode | Source): boolean {
    if (typeof giver === 'string') return this.sources[giver] !== undefined;
    return once(this.computable, giver, () =>
      [...giver.inputs.values()].every(({ from, optional }) => optional || this.canCompute(from)),
    );
  }

  private async computeOrRecall(node: StageNode): Promise<unknown> {
    const { cache } = this.options;
    // What reads the truth holds for this run's alone.
    if (!cache || (this.options.truth && readBy(node).has('truth'))) return this.compute(node);
    return once(cache, `${this.tenant} ${await this.pipeline.keyOf(node)}`, () => this.compute(node));
  }

  private async compute(node: StageNode): Promise<unknown> {
    const inputs = await this.gather(node.inputs);
    const { checker } = this.pipeline;
    const compute = await checker.blaming(node, () => this.pipeline.computeOf(node));
    const start = performance.now();
    const result = await checker.blaming(node, () => compute(inputs));
    this.timings[node.path] = performance.now() - start;
    return checker.result(node, result, inputs, (product) => this.get(product));
  }
}
