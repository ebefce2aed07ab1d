import { ConfigError, type Host, type Model } from '@depthcut/core';
import {
  toDataset,
  type BenchmarkName,
  type FramesInMemory,
  type Scoring,
  type Training,
} from '@depthcut/engine/internal';
import type { Dataset } from '@depthcut/io/internal';
import { listDataset, type DatasetOptions } from '@depthcut/io/internal/node';
import type {
  CacheSettings,
  DatasetTraining,
  evaluateDataset,
  EvaluationRequest,
  RunSettings,
} from '@depthcut/runner/internal';

export * from '../shared';
export { openDataset, readFrame } from '@depthcut/io/node';

/** A dataset folder, a dataset that is open, or frames in memory. */
type Data = string | Dataset | FramesInMemory;

interface Settings extends DatasetOptions, Omit<RunSettings, 'cache' | 'reserved'> {
  /** By default the command's, unless `DEPTHCUT_NO_CACHE` is set. */
  readonly cache?: CacheSettings | false;
  readonly host?: Host;
}

interface TrainOptions extends Settings, Training, Pick<DatasetTraining, 'samples'> {
  /** The file to save the model in. Only an earlier model there is replaced, unless `overwrite` is set. */
  readonly out?: string;
  readonly overwrite?: boolean;
}

interface EvaluateOptions<Task extends BenchmarkName>
  extends Settings, Scoring<Task>, Pick<EvaluationRequest, 'report'> {
  /** An output folder to score in place of a model. */
  readonly predictions?: string;
}

const FOLDER_OPTIONS = ['split', 'classes', 'camera', 'depthUnit', 'depthEncoding'] as const;

/** Threads and the cache are loaded only for these runs, so that `load` starts quickly. */
async function prepare(
  data: Data,
  options: Settings,
): Promise<{ runner: typeof import('@depthcut/runner/internal'); dataset: Dataset; settings: RunSettings }> {
  const runner = await import('@depthcut/runner/internal');
  const { workers, queue, observer, cache = runner.userCache() } = options;
  const misplaced = typeof data === 'string' ? undefined : FOLDER_OPTIONS.find((name) => options[name] !== undefined);
  if (misplaced) throw new ConfigError(`"${misplaced}" applies to a dataset folder, but no folder was given.`);
  const dataset = typeof data === 'string' ? await listDataset(data, options) : toDataset(data);
  return { runner, dataset, settings: { workers, queue, observer, cache: cache || undefined } };
}

/** Trains as `depthcut train` does. */
export async function train(data: Data, options: TrainOptions = {}): Promise<Model> {
  const { config, set, plugins, host, from, keepClasses, holdOut, record, samples, out, overwrite } = options;
  const { runner, dataset, settings } = await prepare(data, options);
  if (out !== undefined) await runner.prepareModelOutput(out, overwrite);
  const pipeline = { config, set, plugins, host };
  const model = await runner.runTraining({
    ...settings,
    folder: dataset,
    pipeline,
    from,
    keepClasses,
    holdOut,
    record,
    samples,
  });
  if (out !== undefined) await runner.saveModel(out, model);
  return model;
}

/** Scores as `depthcut evaluate` does. */
export async function evaluate<Task extends BenchmarkName = 'labels'>(
  data: Data,
  options: EvaluateOptions<Task> = {},
): ReturnType<typeof evaluateDataset<Task>> {
  const { model, config, set, plugins, host, predictions, task = 'labels' as Task, crop, top, report } = options;
  const { runner, dataset, settings } = await prepare(data, options);
  const source = { pipeline: { model, config, set, plugins, host }, predictions };
  return runner.evaluateDataset({ ...settings, benchmark: task, dataset, source, crop, top, report });
}
