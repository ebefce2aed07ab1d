import { type Frame, type FrameRun, type Host, type Size, type Truth } from '@depthcut/core/internal';
import {
  labelledFrameIn,
  matchClasses,
  truthIn,
  withDistanceWarning,
  type ClassTable,
  type FrameReference,
  type FrameReport,
  type SavedClasses,
} from '@depthcut/io/internal';
import { cropPixels, cropTruth, type Crop } from '@depthcut/metrics/internal';
import { cacheOf, remember, type FrameCache } from '../cache/result-cache';
import type { FrameTask, Job, Work } from '../execution/job';
import { restorePipeline, type PipelineSpec } from '../pipeline-spec';
import {
  BENCHMARKS,
  type Benchmark,
  type BenchmarkName,
  type Found,
  type RunContext,
  type TallyContext,
} from './benchmarks';

/** An output folder of any tool. */
export interface Predictions extends SavedClasses {
  readonly folder: string;
}

/** One frame's results in it. */
export type SavedFrame = Predictions & Size & { readonly name: string };

declare module '@depthcut/core' {
  interface Services {
    /** Reads results back from their files. */
    predictions: {
      readonly [Name in BenchmarkName]: (saved: SavedFrame, context: TallyContext) => Promise<Found[Name]>;
    };
  }
}

export interface ScoreResult {
  /** Absent for saved results, since the frame itself is then not read. */
  readonly report?: FrameReport;
  readonly tally: unknown;
  /** The examiner's. */
  readonly findings?: unknown;
}

/** Compares a pipeline's results, or else those saved in a folder, with the frames' labels. */
export interface ScoreJob extends Job<FrameTask, ScoreResult> {
  readonly benchmark: BenchmarkName;
  readonly pipeline?: PipelineSpec;
  readonly predictions?: Predictions;
  readonly table: ClassTable;
  readonly crop?: Crop;
}

/** A frame as it was scored. Saved results have no `frame` and no `run`. */
export interface Scored {
  readonly reference: FrameReference;
  readonly size: Size;
  readonly found: unknown;
  readonly tally: unknown;
  readonly context: RunContext;
  readonly frame?: Frame;
  readonly run?: FrameRun;
}

/** `examine` gathers more of each frame than its score. Every stage then runs, so that it can be timed. */
export async function openScoreJob(
  job: ScoreJob,
  host: Host,
  examine?: (scored: Scored) => Promise<unknown>,
): Promise<Work<ScoreJob>> {
  const { predictions, table, crop } = job;
  const benchmark: Benchmark = BENCHMARKS[job.benchmark];
  const reader = await host.get('frames');
  const contextOf = (whole: Truth, datasetIds: Uint16Array = new Uint16Array()): RunContext => ({
    truth: crop ? cropTruth(whole, crop) : whole,
    classes: table.classes,
    crop: (pixels) => (crop ? cropPixels(pixels, whole, crop) : pixels),
    datasetIds,
  });
  const finish = async (scored: Omit<Scored, 'tally'>): Promise<ScoreResult> => {
    const tally = benchmark.tally(scored.found, scored.context);
    return { tally, findings: await examine?.({ ...scored, tally }) };
  };

  if (predictions) {
    const read = (await host.get('predictions'))[job.benchmark];
    return async ({ frame: reference }) => {
      const { truth } = await truthIn(reader, reference, table);
      const [size, context] = [{ width: truth.width, height: truth.height }, contextOf(truth)];
      const found = await read({ ...predictions, ...size, name: reference.name }, context);
      return finish({ reference, size, context, found });
    };
  }

  const spec = job.pipeline as PipelineSpec;
  const [cache, pipeline] = [await cacheOf(host, spec.plugins), await restorePipeline(spec, host)];
  const target = pipeline.graph.giverOf(benchmark.product);
  const datasetIds = matchClasses(pipeline.classes, table.classes);
  const jobKey = cache?.keyOf(job, await cache.outsideOf(pipeline, [...pipeline.graph.nodes.values()]));
  const score = async (reference: FrameReference, cached?: FrameCache): Promise<ScoreResult> => {
    const { frame, truth, report } = await labelledFrameIn(reader, reference, table);
    const run = pipeline.open(frame, { results: examine ? undefined : await cached?.resultsFor(pipeline, [target]) });
    const context = contextOf(truth, datasetIds);
    const found = await benchmark.find(run, context);
    const result = await finish({ reference, size: frame, context, frame, run, found });
    return { ...result, report: withDistanceWarning(report, reference, pipeline.model) };
  };
  return async ({ frame }) => {
    const cached = await cache?.open(reader, frame, { labelled: true });
    return remember(cached, jobKey, () => score(frame, cached));
  };
}
