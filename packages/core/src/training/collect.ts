import type { LabelledFrame } from '../data/frame';
import type { FittedStage, Model } from '../model/model';
import type { StageNode } from '../pipeline/graph';
import { Pipeline } from '../pipeline/pipeline';
import type { ProductCache } from '../pipeline/run';
import { createRandom, type Random } from '../random';
import type { Registry } from '../registry';
import type { Augment } from '../stage/kinds';
import type { Checkpoint, FitContext, Tensors } from '../stage/learning';
import type { StageOptions } from '../stage/stage';

/** What a worker needs for one round of training. It is plain data, and crosses threads as it is. */
export interface CollectJob {
  /** With the weights of the earlier rounds. */
  readonly model: Model;
  /** For stages with `folds`, by path: entry f was fitted without the frames of fold f. */
  readonly folds: Readonly<Record<string, readonly FittedStage[]>>;
}

/** One frame, or one altered copy of it, and the stages that take samples from it. */
export interface CollectItem {
  readonly frame: string;
  /** Its position among the training frames, which decides its fold. */
  readonly index: number;
  /** 0 is the frame itself. */
  readonly copy: number;
  readonly paths: readonly string[];
}

/** Samples by the path of their stage. */
export type Collected = Record<string, Tensors>;

/** One fit of a stage, on the items at these positions. */
export interface FitRequest extends Pick<FitContext<unknown>, 'previous'> {
  readonly node: StageNode;
  readonly items: readonly number[];
}

/** A round's results, by the position of their item. They may lie on disk until `close`. */
export interface Collection {
  get(item: number): Collected;
  /** For a cache: gives the weights of an equal earlier fit, or else calls `fit`. */
  fitOnce?(request: FitRequest, fit: (checkpoint: Checkpoint) => Promise<FittedStage>): Promise<FittedStage>;
  /** Runs a stage's `work` on other threads. */
  spreadFor?(node: StageNode): FitContext<unknown>['spread'];
  close?(): void | Promise<void>;
}

/** Runs `createCollector` over the items, on any number of threads or machines. */
export type Collect = (
  job: CollectJob,
  items: readonly CollectItem[],
  progress: (done: number) => void,
) => Promise<Collection>;

/** Takes the samples of one item. `cache` holds products of the unaltered frame; `optionsOf` lets a cache watch reads. */
export type Collector = (
  labelled: LabelledFrame,
  item: CollectItem,
  cache?: ProductCache,
  optionsOf?: (node: StageNode) => StageOptions,
) => Promise<Collected>;

/** Gives the pipeline of an item: the one whose stages with folds have not seen its frame. */
export function roundPipelines(registry: Registry, { model, folds }: CollectJob): (item: CollectItem) => Pipeline {
  const pipelines = new Map<string, Pipeline>();
  return ({ index }) => {
    const unseen = Object.entries(folds).map(([path, fits]) => [path, fits[index % fits.length]] as const);
    const key = unseen.map(([, { digest }]) => digest).join();
    const fitted = { ...model.fitted, ...Object.fromEntries(unseen) };
    const pipeline = pipelines.get(key) ?? new Pipeline(registry, model.config, { ...model, fitted });
    pipelines.set(key, pipeline);
    return pipeline;
  };
}

export function createCollector(
  registry: Registry,
  job: CollectJob,
  pipelineFor = roundPipelines(registry, job),
): Collector {
  const { model } = job;
  return async (original, item, cache, optionsOf = ({ options }) => options) => {
    const pipeline = pipelineFor(item);
    const nodeAt = (path: string): StageNode => pipeline.graph.nodes.get(path) as StageNode;
    const randomFor = (path: string): Random => createRandom(model.config.train.seed, path, item.frame, item.copy);

    const simulated = item.copy > 0;
    let labelled = original;
    if (simulated) {
      const source = pipeline.open(original.frame);
      const augment = (await source.result(nodeAt('train.augment'))) as Augment;
      labelled = augment({ ...original, frame: await source.get('frame') }, item.copy, randomFor('train.augment'));
    }
    const run = pipeline.open(labelled.frame, {
      truth: labelled.truth,
      cache: simulated ? undefined : cache,
      simulated,
    });
    const collected: Collected = {};
    for (const node of item.paths.map(nodeAt)) {
      const inputs = await run.gather([...node.inputs, ...node.trainingInputs]);
      const context = { options: optionsOf(node), classes: model.classes, random: randomFor(node.path) };
      const sample = await pipeline.blaming(node, () => node.stage.learning?.collect(inputs, context));
      collected[node.path] = pipeline.checker.tensors(node, 'sample', sample);
    }
    return collected;
  };
}

/** Collects on this thread and keeps all samples in memory: for a few frames, as in a page or a test. */
export function collectInMemory(
  registry: Registry,
  load: (frame: string) => LabelledFrame | Promise<LabelledFrame>,
): Collect {
  return async (job, items, progress) => {
    const collector = createCollector(registry, job);
    const results: Collected[] = [];
    for (const item of items) {
      results.push(await collector(await load(item.frame), item));
      progress(results.length);
    }
    return { get: (item) => results[item] };
  };
}
