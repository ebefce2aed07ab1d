import { checkFrame } from '../checks/frame';
import type { Frame, Truth } from '../data/frame';
import { InputError } from '../errors';
import type { ProductName, Products } from '../stage/products';
import type { StageInputs } from '../stage/stage';
import { reads, type Link, type Source, type StageNode } from './graph';
import type { Pipeline } from './pipeline';

/** One frame's results by `Pipeline.keyOf`. Pipelines that share one recompute only what differs between them. */
export type ProductCache = Map<string, Promise<unknown>>;

export interface RunOptions {
  /** For training only: with it, the true objects join the regions. */
  readonly truth?: Truth;
  readonly cache?: ProductCache;
  /** The frame was made by a program, as a training copy is, and is not checked. */
  readonly simulated?: boolean;
}

const NO_DEPTH = 'The frame has no depth, and colour alone is enough only for superpixels. Give its depth map too.';

/** One frame in one pipeline. Each product is computed once, when it is first asked for. */
export class FrameRun {
  /** Milliseconds in each stage that ran, by path. */
  readonly timings: Record<string, number> = {};
  private readonly sources: Record<Source, unknown>;
  private readonly results = new Map<StageNode, Promise<unknown>>();
  private readonly computable = new Map<StageNode, boolean>();

  constructor(
    private readonly pipeline: Pipeline,
    given: Frame,
    private readonly options: RunOptions,
  ) {
    const frame = options.simulated ? given : checkFrame(given);
    this.sources = { frame, measuredDepth: frame.depth, truth: options.truth };
  }

  /** False for what needs depth in a colour-only frame, or truth outside training. */
  has(product: ProductName): boolean {
    return this.canCompute(this.pipeline.graph.giverOf(product));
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
    let result = this.results.get(giver);
    if (!result) this.results.set(giver, (result = this.computeOrRecall(giver)));
    return result;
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
    let known = this.computable.get(giver);
    known ??= [...giver.inputs.values()].every(({ from, optional }) => optional || this.canCompute(from));
    this.computable.set(giver, known);
    return known;
  }

  private async computeOrRecall(node: StageNode): Promise<unknown> {
    const { cache } = this.options;
    if (!cache) return this.compute(node);
    const labelled = this.options.truth !== undefined && reads(node, 'truth');
    const key = (await this.pipeline.keyOf(node)) + (labelled ? '+truth' : '');
    if (!cache.has(key)) cache.set(key, this.compute(node));
    return cache.get(key);
  }

  private async compute(node: StageNode): Promise<unknown> {
    const inputs = await this.gather(node.inputs);
    const start = performance.now();
    const result = await this.pipeline.blaming(node, () => this.pipeline.instanceOf(node)(inputs));
    this.timings[node.path] = performance.now() - start;
    return this.pipeline.checker.result(node, result, inputs, (product) => this.get(product));
  }
}
