import { tmpdir } from 'node:os';
import {
  InputError,
  trainModel,
  type Collect,
  type HeldOutScore,
  type Model,
  type TrainingRecord,
} from '@depthcut/core';
import { classesToLearn, countClasses, coverageProblem, type IdCounts } from '@depthcut/io';
import {
  inspectDataset,
  openDataset,
  type DatasetOptions,
  type Findings,
  type FrameReference,
} from '@depthcut/io/node';
import { loadModel } from '@depthcut/presets';
import { rememberFits } from '../cache/fits';
import { ResultCache } from '../cache/result-cache';
import { onThreads, withExecutor, type Executor } from '../execution/executor';
import { runTasks } from '../execution/run-tasks';
import { decodeSamples, type CollectJob, type CollectResult } from '../jobs/collect';
import { preparePipeline, type PipelineSource } from '../pipeline-spec';
import { MOST_FRAMES_FOR_TRIAL, scoreHeldOut } from './hold-out';
import { inspectFrames } from './inspect-frames';
import type { RunSettings } from './run-frames';
import { SampleStore, type SampleLimits } from './sample-store';
import { spreadFits } from './spread-fits';

export interface DatasetTraining extends RunSettings {
  readonly folder: string;
  readonly datasetOptions?: DatasetOptions;
  readonly pipeline?: Omit<PipelineSource, 'model'>;
  /** A model's name or file to start from. Without one, everything is trained. */
  readonly from?: string;
  /** Whether to score a trial model on frames held out from it; by default, for up to 200 frames. */
  readonly holdOut?: boolean;
  /** Further entries for the model's training record. */
  readonly record?: Partial<TrainingRecord>;
  /** By default 1 GiB, and the system's temporary folder. */
  readonly samples?: Partial<SampleLimits>;
}

const SAMPLE_MEMORY = 2 ** 30;

/** Checks every frame, then collects on the workers and fits on this machine. */
export async function trainDataset(request: DatasetTraining): Promise<Model> {
  const { folder, datasetOptions, observer } = request;
  const { pipeline, spec } = await preparePipeline({ ...request.pipeline, model: null });
  const from = request.from === undefined ? undefined : await loadModel(request.from);
  const limits = { memory: request.samples?.memory ?? SAMPLE_MEMORY, folder: request.samples?.folder ?? tmpdir() };
  const cache = request.cache && new ResultCache(request.cache);
  const localThreads = request.queue && onThreads(request);

  return withExecutor(request, async (executor) => {
    const learnsClasses = [...pipeline.graph.nodes.values()].some(({ stage }) => stage.learning?.usesClasses);
    const { frames, distances, storedPixels, holes } = await checkDataset(executor, request);
    const table = await (await openDataset(folder, datasetOptions)).readClasses();
    const counts = [...storedPixels.values()];
    const problem = learnsClasses && coverageProblem(table, counts, holes);
    if (problem) throw new InputError(problem);
    const classes = classesToLearn(table, counts);
    const { registry, config } = pipeline;
    const { plugins } = spec;
    const train = (chosen: readonly FrameReference[], prefix: string, heldOut?: HeldOutScore): Promise<Model> =>
      trainModel({
        registry,
        config,
        classes,
        frames: chosen.map(({ name }) => name),
        collect: collectOn({ executor, threads: localThreads ?? executor }, chosen, { plugins, table }, limits, cache),
        from,
        record: { ...request.record, from: request.from, distances, heldOut },
        onProgress: ({ step, stages, done, total }) =>
          observer?.progress?.(`${prefix}${step} ${stages.join(', ')}`, done, total),
      });

    const holdOut = learnsClasses && (request.holdOut ?? frames.length <= MOST_FRAMES_FOR_TRIAL);
    const trial = {
      executor,
      frames,
      table,
      plugins,
      observer,
      classesOf: (frame: FrameReference) =>
        [...countClasses(table, [storedPixels.get(frame) ?? {}]).keys()].filter((id) => id !== 0),
      train: (chosen: readonly FrameReference[]) => train(chosen, 'trial: '),
    };
    return train(frames, '', holdOut ? await scoreHeldOut(trial) : undefined);
  }).finally(() => localThreads?.close());
}

interface CheckedDataset {
  /** Those to learn from. */
  readonly frames: readonly FrameReference[];
  readonly storedPixels: ReadonlyMap<FrameReference, IdCounts>;
  readonly distances: TrainingRecord['distances'];
  readonly holes?: number;
}

/** Reports every problem, then throws if there was one. */
async function checkDataset(
  executor: Executor,
  { folder, datasetOptions, observer }: DatasetTraining,
): Promise<CheckedDataset> {
  const findings = new Map<FrameReference, Findings>();
  const {
    labelled,
    problems,
    warnings,
    depth: overall,
  } = await inspectDataset(folder, {
    ...datasetOptions,
    forTraining: true,
    async inspectAll(frames, table) {
      const found = await inspectFrames(executor, frames, table, observer);
      frames.forEach((frame, index) => findings.set(frame, found[index]));
      return found;
    },
  });
  for (const warning of warnings) observer?.warn?.(warning);
  for (const message of problems) observer?.fail?.({ message });
  if (problems.length > 0) throw new InputError(`Nothing was trained: ${folder} has to be mended first.`);

  const medians: number[] = [];
  for (const frame of labelled) {
    const { depth, cameraSource } = findings.get(frame)?.frame ?? {};
    observer?.frameRead?.(frame, { depth, camera: cameraSource, warnings: [] });
    if (depth) medians.push(depth.median);
  }
  medians.sort((first, second) => first - second);
  return {
    frames: labelled,
    storedPixels: new Map(labelled.map((frame) => [frame, findings.get(frame)?.storedPixels ?? {}])),
    distances: [medians[0], medians[medians.length - 1]],
    holes: overall?.holes,
  };
}

function collectOn(
  { executor, threads }: Record<'executor' | 'threads', Executor>,
  frames: readonly FrameReference[],
  shared: Pick<CollectJob, 'plugins' | 'table'>,
  limits: SampleLimits,
  cache?: ResultCache,
): Collect {
  return async (round, items, progress) => {
    const job: CollectJob = { kind: 'collect', round, ...shared };
    const tasks = items.map((item) => ({ frame: frames[item.index], item }));
    const store = new SampleStore(limits);
    const sampleKeys: CollectResult['keys'][] = [];
    let done = 0;
    try {
      progress(done);
      for await (const [, outcome] of runTasks(executor, job, tasks)) {
        if ('failure' in outcome) throw new InputError(outcome.failure.message, { cause: outcome.failure.stack });
        store.add(outcome.result.samples);
        sampleKeys.push(outcome.result.keys);
        progress(++done);
      }
    } catch (error) {
      store.close();
      throw error;
    }
    return {
      get: (item) => decodeSamples(store.get(item)),
      fitOnce: cache && rememberFits(cache, round, shared.plugins, sampleKeys),
      spreadFor: spreadFits(threads, shared.plugins),
      close: () => store.close(),
    };
  };
}
