import { ConfigError, InputError, someOf, suggest, type ClassList } from '@depthcut/core/internal';
import { matchClasses, type ClassTable, type Dataset, type FrameReference } from '@depthcut/io/internal';
import { likelyIdOffset, type Crop } from '@depthcut/metrics/internal';
import type { PipelineOptions } from '@depthcut/presets/internal';
import { BENCHMARKS, type Benchmark, type BenchmarkName, type LabellingTally, type ScoresOf } from '../jobs/benchmarks';
import type { Predictions, ScoreJob, ScoreResult } from '../jobs/score';
import { keepingTop, shortfallWarnings } from '../jobs/top-proposals';
import { preparePipeline } from '../pipeline-spec';
import { meetNeeds } from './needs';
import { runFrames, type FailedFrame, type Observer, type Workplace } from './run-frames';

export interface Scoring<Name extends BenchmarkName = BenchmarkName> extends Omit<PipelineOptions, 'host'> {
  /** What to score; by default `labels`. `superpixels` loads no model unless it is given one. */
  readonly task?: Name;
  /** Only this window of each frame is scored. */
  readonly crop?: Crop;
  /** The most proposals of a frame to score. */
  readonly top?: number;
}

export interface Evaluation<Name extends BenchmarkName = BenchmarkName> {
  /** How many were scored. */
  readonly frames: number;
  readonly failed: readonly FailedFrame[];
  readonly scores: ScoresOf<Name>;
}

/** Keeps more of an evaluation than its scores. */
export interface Recorder {
  /** The job to score with. */
  readonly job: ScoreJob;
  add(frame: FrameReference, result: ScoreResult): void;
}

export interface Extras {
  /** Scored in place of a pipeline. */
  readPredictions?(table: ClassTable): Promise<Predictions | undefined>;
  record?(job: ScoreJob, frameCount: number): Recorder;
}

export async function evaluate<Name extends BenchmarkName = 'labels'>(
  place: Workplace,
  dataset: Dataset,
  scoring: Scoring<Name>,
  extras: Extras = {},
): Promise<Evaluation<Name>> {
  const { task = 'labels', crop, top } = scoring;
  const { observer } = place;
  if (!Object.hasOwn(BENCHMARKS, task))
    throw new ConfigError(`There is no task "${task}". ${suggest(task, Object.keys(BENCHMARKS))}`);
  if (dataset.problems?.length) throw new InputError(dataset.problems[0]);
  const benchmark: Benchmark = BENCHMARKS[task];
  const table = await dataset.readClasses();
  const predictions = await extras.readPredictions?.(table);
  const { model = task === 'superpixels' ? null : undefined } = scoring;
  const prepared = predictions ? undefined : await preparePipeline({ ...scoring, model, host: place.host });
  prepared?.pipeline.check(benchmark.product);
  const classes = prepared?.pipeline.classes ?? predictions?.classes;
  if (classes && benchmark.product === 'labelling') compareClasses(classes, table, observer);
  const frames = labelledFrames(dataset, observer);

  const pipeline = prepared && { ...prepared.spec, config: keepingTop(prepared.pipeline, top).config };
  const needs = prepared && (await meetNeeds(place, prepared.pipeline, benchmark.product));
  const job: ScoreJob = { kind: 'score', benchmark: task, pipeline, needs, predictions, table, crop };
  const recorder = extras.record?.(job, frames.length);
  const tallies: unknown[] = [];
  const failed = await runFrames(place, {
    step: 'evaluate',
    job: recorder?.job ?? job,
    frames,
    take(frame, result) {
      tallies.push(result.tally);
      recorder?.add(frame, result);
    },
  });
  // Saved results are scored whole or not at all: leaving out the hard frames must not pay.
  if (tallies.length === 0 || (failed.length > 0 && predictions)) {
    const cause = observer?.fail ? '' : ` ${failed[0].error}`;
    throw new InputError(`No score is given, since ${failed.length} of ${frames.length} frames failed.${cause}`);
  }
  if (predictions && !classes && task === 'labels') checkNumbering(tallies as LabellingTally[], predictions, table);
  const scores = benchmark.score(tallies, { classes: table.classes, top }) as ScoresOf<Name>;
  for (const warning of shortfallWarnings((scores as { proposals?: number }).proposals, top)) observer?.warn?.(warning);
  return { frames: tallies.length, failed, scores };
}

function checkNumbering(tallies: readonly LabellingTally[], { folder }: Predictions, table: ClassTable): void {
  const offset = likelyIdOffset(tallies.map(({ pairs }) => pairs));
  if (offset === 0) return;
  throw new InputError(
    `${folder}: its ids look one ${offset > 0 ? 'above' : 'below'} those of ${table.name}. ` +
      `Say which id is which class in ${folder}/classes.csv.`,
  );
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

function compareClasses(classes: ClassList, table: ClassTable, observer?: Observer): void {
  const matched = new Set(matchClasses(classes, table.classes));
  const unknown = table.classes.filter(({ id }) => !matched.has(id));
  const some = (list: ClassList): string =>
    someOf(
      list.map(({ name }) => name),
      5,
    );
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
