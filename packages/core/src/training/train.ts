import type { Config } from '../config/config';
import type { ClassList } from '../data/frame';
import { InputError } from '../errors';
import { toFittedStage, type FittedStage, type Model, type StageRecord } from '../model/model';
import { TrainedGraph } from '../model/trained-graph';
import type { StageNode } from '../pipeline/node';
import { Pipeline } from '../pipeline/pipeline';
import { createRandom } from '../random';
import type { Registry } from '../registry';
import type { Checkpoint, FitContext, Tensors } from '../stage/learning';
import type { Collect, Collection, CollectItem } from './collect';
import { canStartWarm, learnersBefore, nodesBefore, stagesToReuse, trainingRounds } from './order';

export interface TrainingProgress {
  readonly step: 'collect' | 'fit';
  /** The paths of the stages at work. */
  readonly stages: readonly string[];
  readonly done: number;
  readonly total: number;
}

export interface TrainingRequest {
  readonly registry: Registry;
  readonly config: Config;
  readonly classes: ClassList;
  /** The labelled frames' names, as `collect` knows them. */
  readonly frames: readonly string[];
  readonly collect: Collect;
  /** A model to take the stages that know nothing of classes from, and to start the others from. */
  readonly from?: Model;
  /** Classes with no examples keep what `from` knew of them, in each stage that has `extend`. */
  readonly extending?: boolean;
  /** Further entries for the training record. */
  readonly record?: Partial<Model['training']>;
  readonly onProgress?: (progress: TrainingProgress) => void;
}

/** Fits every stage of a config that learns, in the order of their needs. */
export async function trainModel(request: TrainingRequest): Promise<Model> {
  const { registry, config, classes, frames, onProgress } = request;
  if (frames.length === 0) throw new InputError('There are no labelled frames to train on.');
  if (classes.length === 0) throw new InputError('There are no classes to train on.');
  const pipeline = new Pipeline(registry, config);
  const assets = await pinAssets(pipeline);
  const from = request.from && new TrainedGraph(registry, request.from, assets ?? {});

  const reused = from ? stagesToReuse(pipeline.graph, from, request.extending ? 0 : frames.length) : [];
  const fitted = Object.fromEntries(reused.map((path) => [path, from?.model.fitted[path] as FittedStage]));
  const folds: Record<string, FittedStage[]> = {};
  const training = { ...request.record, frames: frames.length, reused };
  const model: Model = { config, classes, fitted, stages: recordStages(pipeline), training, assets };

  const rounds = trainingRounds(pipeline.graph, reused);
  for (const learners of rounds) {
    const items = listItems(learners, frames, config.train.augment ? config.train.copies : 0);
    const stages = learners.map(({ path }) => path);
    const job = { model: { ...model, fitted: { ...fitted } }, folds: { ...folds } };
    const collection = await request.collect(job, items, (done) =>
      onProgress?.({ step: 'collect', stages, done, total: items.length }),
    );
    try {
      for (const node of learners) {
        const start = from && canStartWarm(node, from, reused) ? from.model : undefined;
        const fit = createFitter(request, { pipeline, node, start, items, collection });
        fitted[node.path] = await fit(() => true);
        const feedsLearner = rounds.flat().some((later) => learnersBefore(later).includes(node));
        const count = feedsLearner ? Math.min(node.stage.learning?.folds ?? 0, frames.length) : 0;
        for (let fold = 0; count > 1 && fold < count; fold++) {
          (folds[node.path] ??= []).push(await fit(({ index }) => index % count !== fold));
        }
      }
    } finally {
      await collection.close?.();
    }
  }
  return model;
}

/** Those that any weights will depend on. */
async function pinAssets({ graph, instances }: Pipeline): Promise<Model['assets']> {
  const learners = trainingRounds(graph).flat();
  const readers = [...new Set([...learners, ...learners.flatMap(nodesBefore)])].filter(({ stage }) => stage.assets);
  const pins = await Promise.all(readers.map(async (node) => [node.path, await instances.pinsOf(node)] as const));
  return pins.length > 0 ? Object.fromEntries(pins) : undefined;
}

function recordStages({ graph, registry }: Pipeline): StageRecord[] {
  const stages = new Set([...graph.nodes.values()].map(({ stage }) => stage));
  return [...stages].flatMap(({ kind, id, version }) => {
    const plugin = registry.pluginOf({ kind, id })?.name;
    return plugin === undefined ? [] : { kind, id, version, plugin };
  });
}

function listItems(learners: readonly StageNode[], frames: readonly string[], copies: number): CollectItem[] {
  const takes = ({ stage: { learning } }: StageNode, index: number, copy: number): boolean => {
    const wanted = learning?.maxFrames ?? frames.length;
    const spreadEvenly = (index * wanted) % frames.length < wanted;
    return spreadEvenly && (copy === 0 || learning?.augmented === true);
  };
  const items: CollectItem[] = [];
  for (const [index, frame] of frames.entries()) {
    for (let copy = 0; copy <= copies; copy++) {
      const paths = learners.filter((node) => takes(node, index, copy)).map(({ path }) => path);
      if (paths.length > 0) items.push({ frame, index, copy, paths });
    }
  }
  return items;
}

interface FitSetting {
  readonly pipeline: Pipeline;
  readonly node: StageNode;
  /** The model whose weights for this stage it may start from. */
  readonly start?: Model;
  readonly items: readonly CollectItem[];
  readonly collection: Collection;
}

export const NO_CHECKPOINT: Checkpoint = { recall: () => undefined, save: () => undefined };

/** One of the tasks that a stage's `fit` spreads. */
export function workOn({ stage, options }: Pick<StageNode, 'stage' | 'options'>, task: Tensors): Tensors {
  if (!stage.learning?.work) throw new Error('its fit spreads tasks, but its learning has no "work".');
  return stage.learning.work(task, options);
}

/** A `spread` that works on the calling thread. */
export function spreadHere(node: StageNode): FitContext<unknown>['spread'] {
  return (tasks) => Promise.resolve(tasks.map((task) => workOn(node, task)));
}

/** A class that the model never met loses its name, so that no stage takes its weights for knowledge. */
function knownClasses({ classes, training: { unlearned } }: Model): ClassList {
  return classes.map((info) => (unlearned?.includes(info.name) ? { ...info, name: '' } : info));
}

/** Fits one stage on the items that pass a filter. */
function createFitter(
  { config, classes, extending, onProgress }: TrainingRequest,
  { pipeline, node, start, items, collection }: FitSetting,
): (include: (item: CollectItem) => boolean) => Promise<FittedStage> {
  const { path, stage, options } = node;
  const previous = start && { weights: start.fitted[path].weights, classes: knownClasses(start) };
  const progress = (done: number, total: number): void => onProgress?.({ step: 'fit', stages: [path], done, total });
  const spread = collection.spreadFor?.(node) ?? spreadHere(node);

  return async (include) => {
    const chosen = items.flatMap((item, position) => (item.paths.includes(path) && include(item) ? position : []));
    const samples = { count: chosen.length, get: (index: number): Tensors => collection.get(chosen[index])[path] };
    const context = { options, classes, previous, progress, spread, random: createRandom(config.train.seed, path) };
    const fit = async (checkpoint: Checkpoint): Promise<FittedStage> => {
      const work = (): unknown =>
        extending && previous && stage.learning?.extend
          ? stage.learning.extend(samples, { ...context, previous, checkpoint })
          : stage.learning?.fit(samples, { ...context, checkpoint });
      return toFittedStage(await pipeline.checker.tensors(node, 'weights', work));
    };
    return collection.fitOnce?.({ node, items: chosen, previous, extending }, fit) ?? fit(NO_CHECKPOINT);
  };
}
