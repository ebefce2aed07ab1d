import { tmpdir } from 'node:os';
import { InputError, trainModel, type Collect, type Model, type TrainingRecord } from '@depthcut/core';
import type { ClassTable } from '@depthcut/io';
import type { Dataset, FrameReference } from '@depthcut/io/node';
import { loadModel } from '@depthcut/presets';
import { withExecutor, type Executor } from '../execution/executor';
import { runTasks } from '../execution/run-tasks';
import type { CheckJob } from '../jobs/check';
import { decodeSamples, type CollectJob } from '../jobs/collect';
import { preparePipeline, type PipelineSource } from '../pipeline-spec';
import { labelledFrames } from './labelled-frames';
import { runFrames, type Observer, type RunSettings } from './run-frames';
import { SampleStore, type SampleLimits } from './sample-store';

export interface DatasetTraining extends RunSettings {
  readonly dataset: Dataset;
  readonly pipeline?: Omit<PipelineSource, 'model'>;
  /** A model's name or file to start from. Without one, everything is trained. */
  readonly from?: string;
  /** Further entries for the model's training record. */
  readonly record?: Partial<TrainingRecord>;
  /** By default 1 GiB, and the system's temporary folder. */
  readonly samples?: Partial<SampleLimits>;
}

const SAMPLE_MEMORY = 2 ** 30;

/** Checks every frame, then collects on the workers and fits on this thread. */
export async function trainDataset(request: DatasetTraining): Promise<Model> {
  const { dataset, workers, observer } = request;
  const { pipeline, spec } = await preparePipeline({ ...request.pipeline, model: null });
  const from = request.from === undefined ? undefined : await loadModel(request.from);
  const table = await dataset.readClasses();
  const frames = labelledFrames(dataset, observer);
  const limits = { memory: request.samples?.memory ?? SAMPLE_MEMORY, folder: request.samples?.folder ?? tmpdir() };

  return withExecutor(frames.length, workers, async (executor) => {
    const distances = await checkFrames(executor, frames, table, observer);
    return trainModel({
      registry: pipeline.registry,
      config: pipeline.config,
      classes: table.classes,
      frames: frames.map(({ name }) => name),
      collect: collectOn(executor, frames, { plugins: spec.plugins, table }, limits),
      from,
      record: { ...request.record, from: request.from, distances },
      onProgress: ({ step, stages, done, total }) => observer?.progress?.(`${step} ${stages.join(', ')}`, done, total),
    });
  });
}

/** Throws, once all are read, if any frame cannot be used. Returns the range of their median distances. */
async function checkFrames(
  executor: Executor,
  frames: readonly FrameReference[],
  table: ClassTable,
  observer?: Observer,
): Promise<TrainingRecord['distances']> {
  const seen = new Set<number>();
  let [near, far] = [Infinity, 0];
  const failed = await runFrames<CheckJob>(executor, {
    step: 'check',
    job: { kind: 'check', table },
    frames,
    observer,
    take(_, { report: { depth }, classIds }) {
      for (const id of classIds) seen.add(id);
      if (depth) [near, far] = [Math.min(near, depth.median), Math.max(far, depth.median)];
    },
  });
  if (failed.length > 0) {
    throw new InputError(`Nothing was trained, since ${failed.length} of ${frames.length} frames cannot be used.`);
  }
  if (seen.size === 0) throw new InputError(`No pixel is labelled with a class of ${table.name}.`);
  const unseen = table.classes.filter(({ id }) => !seen.has(id)).map(({ name }) => name);
  if (unseen.length > 0) observer?.warn?.(`${table.name}: no pixel is labelled as ${unseen.join(', ')}.`);
  return far > 0 ? [near, far] : undefined;
}

function collectOn(
  executor: Executor,
  frames: readonly FrameReference[],
  shared: Pick<CollectJob, 'plugins' | 'table'>,
  limits: SampleLimits,
): Collect {
  return async (round, items, progress) => {
    const job: CollectJob = { kind: 'collect', round, ...shared };
    const tasks = items.map((item) => ({ frame: frames[item.index], item }));
    const store = new SampleStore(limits);
    let done = 0;
    try {
      progress(done);
      for await (const [, outcome] of runTasks(executor, job, tasks)) {
        if ('failure' in outcome) throw new InputError(outcome.failure.message, { cause: outcome.failure.stack });
        store.add(outcome.result.samples);
        progress(++done);
      }
    } catch (error) {
      store.close();
      throw error;
    }
    return { get: (item) => decodeSamples(store.get(item)), close: () => store.close() };
  };
}
