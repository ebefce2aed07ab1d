import {
  InputError,
  someOf,
  trainModel,
  type Collect,
  type HeldOutScore,
  type Model,
  type TrainingRecord,
} from '@depthcut/core/internal';
import {
  classesToLearn,
  countClasses,
  coverageProblem,
  NEVER_LABELLED,
  type ClassTable,
  type Dataset,
  type FrameReference,
} from '@depthcut/io/internal';
import { loadLayers, openModel, type PipelineOptions } from '@depthcut/presets/internal';
import { rememberFits } from '../cache/fits';
import { cacheOf } from '../cache/result-cache';
import { runTasks } from '../execution/run-tasks';
import { decodeSamples, type CollectJob, type CollectResult } from '../jobs/collect';
import { spreadFits } from '../jobs/work';
import { preparePlugins } from '../pipeline-spec';
import { MOST_FRAMES_FOR_TRIAL, scoreHeldOut } from './hold-out';
import { inspect, type Inspection } from './inspect';
import { meetNeeds } from './needs';
import type { Workplace } from './run-frames';
import { defaultStart, extensionOf, pipelineToFit } from './starting-point';

/** One round's samples, a byte string for each frame and altered copy. */
export interface SampleList {
  add(bytes: Uint8Array): void;
  get(index: number): Uint8Array;
  close?(): void;
}

export interface Training extends Omit<PipelineOptions, 'model' | 'host'> {
  /**
   * The model whose stages that know nothing of classes are taken over. By default `nyu40-medium`, or `nyu40` in a
   * browser and for a config that names its descriptors. With `null` all are trained.
   */
  readonly from?: PipelineOptions['model'];
  /** Whether, where the class list holds all classes of `from`, those with no examples keep what it knew. By default they do. */
  readonly keepClasses?: boolean;
  /** Whether to first score a trial model on frames held out from it; by default, for up to 200 frames. */
  readonly holdOut?: boolean;
  /** Further entries for the model's training record. */
  readonly record?: Partial<TrainingRecord>;
}

function inMemory(): SampleList {
  const entries: Uint8Array[] = [];
  return { add: (bytes) => void entries.push(bytes), get: (index) => entries[index] };
}

/** Checks every frame, then collects samples on the workers and fits on this thread. */
export async function train(
  place: Workplace,
  dataset: Dataset,
  training: Training,
  openSamples = inMemory,
): Promise<Model> {
  const { host, observer } = place;
  const plugins = await preparePlugins({ ...training, host });
  const changes = await loadLayers({ ...training, host });
  const from = await (training.from === undefined
    ? defaultStart(changes, host.has('inference'))
    : openModel(training.from));
  const toFit = pipelineToFit(changes, from);

  const inspection = await inspect(place, { ...dataset, hasClasses: true });
  const { labelled: frames, depth } = inspection.facts;
  const table = checkFit(place, dataset, inspection);
  const findings = new Map(dataset.frames.map((frame, index) => [frame, inspection.findings[index]]));
  const countsOf = (frame: FrameReference): Record<number, number> => findings.get(frame)?.storedPixels ?? {};
  const medians = frames.flatMap((frame) => {
    const { depth: own, cameraSource } = findings.get(frame)?.frame ?? {};
    observer?.frameRead?.(frame, { depth: own, camera: cameraSource, warnings: [] });
    return own?.median ?? [];
  });
  medians.sort((first, second) => first - second);

  const classes = classesToLearn(table, frames.map(countsOf));
  const pixels = countClasses(table, frames.map(countsOf));
  const unseen = classes.filter(({ id }) => !pixels.has(id)).map(({ name }) => name);
  const extension = from && training.keepClasses !== false ? extensionOf(changes, from, classes, unseen) : undefined;
  const unlearned = unseen.filter((name) => !extension?.kept.includes(name));
  if (unlearned.length > 0) observer?.warn?.(`${NEVER_LABELLED}: ${someOf(unlearned, 5)}.`);

  const pipeline = extension?.pipeline ?? toFit;
  const learnsClasses = [...pipeline.graph.nodes.values()].some(({ stage }) => stage.learning?.usesClasses);
  const problem = learnsClasses && !extension && coverageProblem(table, frames.map(countsOf), depth?.holes);
  if (problem) throw new InputError(problem);
  const needs = await meetNeeds(place, pipeline);

  const trainOn = (chosen: readonly FrameReference[], prefix: string, heldOut?: HeldOutScore): Promise<Model> =>
    trainModel({
      registry: pipeline.registry,
      config: pipeline.config,
      classes,
      frames: chosen.map(({ name }) => name),
      collect: collectAt(place, chosen, { pipeline: { plugins }, table, needs }, openSamples),
      from,
      extending: extension !== undefined,
      record: {
        from: from?.name,
        ...training.record,
        kept: extension?.kept,
        unlearned: unlearned.length > 0 ? unlearned : undefined,
        distances: [medians[0], medians[medians.length - 1]],
        heldOut,
      },
      onProgress: ({ step, stages, done, total }) =>
        observer?.progress?.(`${prefix}${step} ${stages.join(', ')}`, done, total),
    });
  if (!learnsClasses || !(training.holdOut ?? frames.length <= MOST_FRAMES_FOR_TRIAL)) return trainOn(frames, '');
  const heldOut = await scoreHeldOut(place, {
    frames,
    table,
    plugins,
    needs,
    extension,
    classesOf: (frame) => [...countClasses(table, [countsOf(frame)]).keys()].filter((id) => id !== 0),
    train: (chosen) => trainOn(chosen, 'trial: '),
  });
  return trainOn(frames, '', heldOut);
}

/** Reports every problem, then throws if there was one. Returns the class list. */
function checkFit({ observer }: Workplace, { folder }: Dataset, { facts, table }: Inspection): ClassTable {
  const problems = [...facts.problems];
  if (facts.labelled.length === 0 && problems.length === 0) problems.push(`${folder}: no frame has a labelled pixel.`);
  if (Object.keys(facts.sizes).length > 0 && !facts.depth) problems.push(`${folder}: there is no depth.`);
  // Which classes cannot be learned depends on the starting model.
  for (const warning of facts.warnings) if (!warning.startsWith(NEVER_LABELLED)) observer?.warn?.(warning);
  for (const message of problems) observer?.fail?.({ message });
  if (table && problems.length === 0) return table;
  throw new InputError(`Nothing was trained: ${observer?.fail ? `${folder} has to be mended first.` : problems[0]}`);
}

function collectAt(
  { host, executor, nearby = executor }: Workplace,
  frames: readonly FrameReference[],
  shared: Pick<CollectJob, 'pipeline' | 'table' | 'needs'>,
  openSamples: () => SampleList,
): Collect {
  return async (round, items, progress) => {
    const tasks = items.map((item) => ({ frame: frames[item.index], item }));
    const [store, cache] = [openSamples(), await cacheOf(host, shared.pipeline.plugins)];
    const sampleKeys: CollectResult['keys'][] = [];
    try {
      progress(0);
      for await (const [, outcome] of runTasks<CollectJob>(executor, { kind: 'collect', round, ...shared }, tasks)) {
        if ('failure' in outcome) throw new InputError(outcome.failure.message, { cause: outcome.failure.stack });
        store.add(outcome.result.samples);
        progress(sampleKeys.push(outcome.result.keys));
      }
    } catch (error) {
      store.close?.();
      throw error;
    }
    return {
      get: (item) => decodeSamples(store.get(item)),
      fitOnce: cache && rememberFits(cache, round, sampleKeys),
      spreadFor: spreadFits(nearby, shared.pipeline),
      close: () => store.close?.(),
    };
  };
}
