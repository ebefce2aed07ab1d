import { join } from 'node:path';
import { ConfigError, InputError, type ClassList } from '@depthcut/core';
import { matchClasses, type ClassTable } from '@depthcut/io';
import { readSavedClasses, type Dataset, type FrameReference } from '@depthcut/io/node';
import { likelyIdOffset, type Crop } from '@depthcut/metrics';
import { withExecutor } from '../execution/executor';
import { BENCHMARKS, type Benchmark, type BenchmarkName, type LabellingTally, type ScoresOf } from '../jobs/benchmarks';
import type { ScoreJob } from '../jobs/score';
import { keepingTop, shortfallWarnings } from '../jobs/top-proposals';
import { preparePipeline, type PipelineSource } from '../pipeline-spec';
import type { Report } from '../report/format';
import type { ReportOptions, ScorePass } from '../report/recorder';
import { runFrames, type FailedFrame, type Observer, type RunSettings } from './run-frames';

export interface EvaluationRequest<Name extends BenchmarkName = BenchmarkName> extends RunSettings {
  readonly benchmark: Name;
  readonly dataset: Dataset;
  /** A pipeline to run, or an output folder of any tool. */
  readonly source: { readonly pipeline: PipelineSource } | { readonly predictions: string };
  readonly crop?: Crop;
  /** How many proposals of a frame to score. */
  readonly top?: number;
  /** Also build a report for the explorer. */
  readonly report?: ReportOptions;
}

export interface Evaluation<Name extends BenchmarkName = BenchmarkName> {
  /** How many were scored. */
  readonly frames: number;
  readonly failed: readonly FailedFrame[];
  readonly scores: ScoresOf<Name>;
  readonly report?: Report;
}

export async function evaluateDataset<Name extends BenchmarkName>(
  request: EvaluationRequest<Name>,
): Promise<Evaluation<Name>> {
  const { dataset, crop, top, observer } = request;
  const benchmark: Benchmark = BENCHMARKS[request.benchmark];
  const table = await dataset.readClasses();
  const source = await prepareSource(request, table);
  const frames = labelledFrames(dataset, observer);

  const job: ScoreJob = { kind: 'score', benchmark: request.benchmark, source, table, crop };
  const tallies: unknown[] = [];
  const runPass: ScorePass = (pass) => withExecutor(request, (executor) => runFrames(executor, { ...pass, observer }));
  const recorder =
    request.report && new (await import('../report/recorder')).ReportRecorder(job, frames.length, request.report, top);
  const failed = await runPass({
    step: 'evaluate',
    job: recorder?.job ?? job,
    frames,
    take(frame, result) {
      tallies.push(result.tally);
      recorder?.add(frame, result);
    },
  });
  // Saved results are scored whole or not at all: leaving out the hard frames must not pay.
  if (tallies.length === 0 || (failed.length > 0 && 'predictions' in source)) {
    throw new InputError(`No score is given, since ${failed.length} of ${frames.length} frames failed.`);
  }
  if ('predictions' in source && request.benchmark === 'labels' && !source.classes) {
    const offset = likelyIdOffset((tallies as LabellingTally[]).map(({ pairs }) => pairs));
    if (offset) {
      throw new InputError(
        `${source.predictions}: its ids look one ${offset > 0 ? 'above' : 'below'} those of ${table.name}. ` +
          `Say which id is which class in ${join(source.predictions, 'classes.csv')}.`,
      );
    }
  }
  const scores = benchmark.score(tallies, { classes: table.classes, top }) as ScoresOf<Name>;
  for (const warning of shortfallWarnings((scores as { proposals?: number }).proposals, top)) observer?.warn?.(warning);
  return { frames: tallies.length, failed, scores, report: await recorder?.finish(scores, failed, runPass) };
}

/** The frames that have a label file. Datasets are often labelled bit by bit, so the others only get a warning. */
function labelledFrames({ folder, frames }: Dataset, observer?: Observer): FrameReference[] {
  const labelled = frames.filter(({ labels }) => labels !== undefined);
  const bare = frames.find(({ labels }) => labels === undefined);
  if (labelled.length === 0) throw new InputError(`${folder}: none of its frames has a file in labels/.`);
  if (bare) {
    const count = `${frames.length - labelled.length} of ${frames.length} frames`;
    observer?.warn?.(`${folder}: leaving out ${count}, such as "${bare.name}", with no file in labels/.`);
  }
  return labelled;
}

async function prepareSource(request: EvaluationRequest, table: ClassTable): Promise<ScoreJob['source']> {
  const { product } = BENCHMARKS[request.benchmark];
  if ('predictions' in request.source) {
    const { predictions } = request.source;
    const saved = product === 'labelling' ? await readSavedClasses(predictions, table) : { datasetIds: [] };
    if (saved.classes) compareClasses(saved.classes, table, request.observer);
    return { predictions, ...saved };
  }
  const { pipeline, spec } = await preparePipeline(request.source.pipeline);
  pipeline.check(product);
  if (product === 'labelling') compareClasses(pipeline.classes, table, request.observer);
  return { pipeline: { ...spec, config: keepingTop(pipeline, request.top).config } };
}

function compareClasses(classes: ClassList, table: ClassTable, observer?: Observer): void {
  const matched = new Set(matchClasses(classes, table.classes));
  const unknown = table.classes.filter(({ id }) => !matched.has(id));
  const some = (list: ClassList): string =>
    list
      .slice(0, 5)
      .map(({ name }) => name)
      .join(', ') + (list.length > 5 ? ', …' : '');
  const advice = 'Classes are matched by name; give the list that the model was trained on with --classes.';
  if (unknown.length === table.classes.length) {
    throw new ConfigError(`${table.name} lists none of the model's classes (${some(classes)}). ${advice}`);
  }
  if (unknown.length > 0) {
    observer?.warn?.(
      `The model lacks ${unknown.length} of the classes in ${table.name} (${some(unknown)}), which score 0. ${advice}`,
    );
  }
}
