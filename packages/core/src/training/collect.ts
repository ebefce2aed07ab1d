import { once } from '../collections';
import type { LabelledFrame } from '../data/frame';
import type { FittedStage, Model } from '../model/model';
import type { StageNode } from '../pipeline/node';
import { Pipeline } from '../pipeline/pipeline';
import type { RunOptions } from '../pipeline/run';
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
  readonly extending?: boolean;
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

/** Runs a `Collector` over the items, on any number of threads or machines. */
export type Collect = (
  job: CollectJob,
  items: readonly CollectItem[],
  progress: (done: number) => void,
) => Promise<Collection>;

/** The options that a stage's `collect` is handed. */
export function sampleOptionsOf({ stage, options }: StageNode): StageOptions {
  const names = stage.learning?.sampleOptions;
  return names ? Object.fromEntries(names.map((name) => [name, options[name]])) : options;
}

/** Takes the samples of one round of training. */
export class Collector {
  private readonly pipelines = new Map<string, Pipeline>();

  constructor(
    private readonly registry: Registry,
    private readonly job: CollectJob,
  ) {}

  /** The one whose stages with folds have not seen the item's frame. */
  pipelineFor({ index }: CollectItem): Pipeline {
    const { model, folds } = this.job;
    const unseen = Object.entries(folds).map(([path, fits]) => [path, fits[index % fits.length]] as const);
    const fitted = { ...model.fitted, ...Object.fromEntries(unseen) };
    const key = unseen.map(([, { digest }]) => digest).join();
    const [first] = this.pipelines.values();
    return once(this.pipelines, key, () => new Pipeline(this.registry, model.config, { ...model, fitted }, first));
  }

  /** `results` are those of the item's own frame, altered or not. */
  async collect(original: LabelledFrame, item: CollectItem, results?: RunOptions['results']): Promise<Collected> {
    const pipeline = this.pipelineFor(item);
    const { config, classes, graph, checker } = pipeline;
    const randomFor = (path: string): Random => createRandom(config.train.seed, path, item.frame, item.copy);

    const simulated = item.copy > 0;
    let labelled = original;
    if (simulated) {
      const source = pipeline.open(original.frame);
      const augment = (await source.result(graph.nodeAt('train.augment'))) as Augment;
      labelled = augment({ ...original, frame: await source.get('frame') }, item.copy, randomFor('train.augment'));
    }
    const run = pipeline.open(labelled.frame, { truth: labelled.truth, results, simulated });
    const collected: Collected = {};
    for (const node of item.paths.map((path) => graph.nodeAt(path))) {
      const inputs = await run.gather([...node.inputs, ...node.trainingInputs]);
      const context = { options: sampleOptionsOf(node), classes, random: randomFor(node.path) };
      collected[node.path] = await checker.tensors(node, 'sample', () => node.stage.learning?.collect(inputs, context));
    }
    return collected;
  }

  async dispose(): Promise<void> {
    for (const pipeline of this.pipelines.values()) await pipeline.dispose();
  }
}

/** Collects on this thread and keeps all samples in memory: for a few frames, as in a page or a test. */
export function collectInMemory(
  registry: Registry,
  load: (frame: string) => LabelledFrame | Promise<LabelledFrame>,
): Collect {
  return async (job, items, progress) => {
    const collector = new Collector(registry, job);
    const results: Collected[] = [];
    try {
      for (const item of items) progress(results.push(await collector.collect(await load(item.frame), item)));
    } finally {
      await collector.dispose();
    }
    return { get: (item) => results[item] };
  };
}
