// The engine's runs, on threads or a queue.
import { existsSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { InputError, type Model } from '@depthcut/core';
import {
  BENCHMARKS,
  evaluate,
  train,
  type BenchmarkName,
  type Evaluation,
  type Extras,
  type Predictions,
  type Scoring,
  type Training,
} from '@depthcut/engine/internal';
import type { ClassTable, Dataset } from '@depthcut/io/internal';
import { listDataset, readSavedClasses, type DatasetOptions } from '@depthcut/io/internal/node';
import type { PipelineOptions } from '@depthcut/presets/internal';
import type { Report } from '@depthcut/report/internal';
import type { ReportOptions, ReportRecorder } from '@depthcut/report/internal/node';
import { withWorkplace, type RunSettings } from '../execution/executor';
import { SampleStore, type SampleLimits } from './sample-store';

export interface DatasetTraining extends RunSettings, Pick<Training, 'from' | 'keepClasses' | 'holdOut' | 'record'> {
  /** A folder, or a dataset that is open. */
  readonly folder: string | Dataset;
  readonly datasetOptions?: DatasetOptions;
  readonly pipeline?: Omit<PipelineOptions, 'model'>;
  /** By default 1 GiB, and the system's temporary folder. */
  readonly samples?: Partial<SampleLimits>;
}

/** Without `from`, everything is trained. */
export function trainDataset({ from = null, ...request }: DatasetTraining): Promise<Model> {
  return runTraining({ ...request, from });
}

/** Without `from`, it starts where the command does. */
export async function runTraining(request: DatasetTraining): Promise<Model> {
  const { folder, pipeline, from, keepClasses, holdOut, record, samples } = request;
  const dataset = typeof folder === 'string' ? await listDataset(folder, request.datasetOptions) : folder;
  const limits = { memory: samples?.memory ?? 2 ** 30, folder: samples?.folder ?? tmpdir() };
  return withWorkplace({ ...request, ...pipeline, dataset, reserved: limits.memory / 2 ** 20 }, (place) =>
    train(place, dataset, { ...pipeline, from, keepClasses, holdOut, record }, () => new SampleStore(limits)),
  );
}

export interface EvaluationRequest<Name extends BenchmarkName = BenchmarkName>
  extends RunSettings, Pick<Scoring, 'crop' | 'top'> {
  readonly benchmark: Name;
  readonly dataset: Dataset;
  /** A pipeline to run, or an output folder of any tool. */
  readonly source: { readonly pipeline?: PipelineOptions; readonly predictions?: string };
  /** Also build a report for the explorer. */
  readonly report?: ReportOptions;
}

export async function evaluateDataset<Name extends BenchmarkName>(
  request: EvaluationRequest<Name>,
): Promise<Evaluation<Name> & { readonly report?: Report }> {
  const { benchmark: task, dataset, source, crop, top, report } = request;
  const { pipeline, predictions: folder } = source;
  if (folder !== undefined && !existsSync(folder)) throw new InputError(`${folder}: there is no such folder.`);
  const readPredictions = async (table: ClassTable): Promise<Predictions | undefined> => {
    if (folder === undefined) return undefined;
    const hasClasses = BENCHMARKS[task].product === 'labelling';
    return { folder, ...(hasClasses ? await readSavedClasses(folder, table) : { datasetIds: [] }) };
  };
  const reports = report && (await import('@depthcut/report/internal/node'));
  return withWorkplace({ ...request, ...pipeline }, async (place) => {
    let recorder: ReportRecorder | undefined;
    const record: Extras['record'] =
      reports && ((job, count) => (recorder = new reports.ReportRecorder(job, count, report, top)));
    const evaluation = await evaluate(place, dataset, { ...pipeline, task, crop, top }, { readPredictions, record });
    return { ...evaluation, report: await recorder?.finish(place, evaluation) };
  });
}
