import type { Truth } from '@depthcut/core';
import { matchClasses, withDistanceWarning, type ClassTable, type FrameReport } from '@depthcut/io';
import { readLabelledFrame, readTruth, type FrameReference, type SavedClasses } from '@depthcut/io/node';
import { cropPixels, cropTruth, type Crop } from '@depthcut/metrics';
import { PipelineKeys } from '../cache/pipeline-keys';
import { remember, type FrameCache, type ResultCache } from '../cache/result-cache';
import { restorePipeline, type PipelineSpec } from '../pipeline-spec';
import type { Findings, FindingsRequest } from '../report/findings';
import { BENCHMARKS, type Benchmark, type BenchmarkName, type TallyContext } from './benchmarks';
import type { FrameTask } from './frame-task';

/** Compares a pipeline's results, or those saved in a folder, with the frames' labels. */
export interface ScoreJob {
  readonly kind: 'score';
  readonly benchmark: BenchmarkName;
  readonly source: { readonly pipeline: PipelineSpec } | ({ readonly predictions: string } & SavedClasses);
  readonly table: ClassTable;
  readonly crop?: Crop;
  /** Also gather what a report shows of each frame. */
  readonly findings?: FindingsRequest;
}

export interface ScoreResult {
  /** Absent for saved results, since the frame itself is then not read. */
  readonly report?: FrameReport;
  readonly tally: unknown;
  readonly findings?: Findings;
}

export async function openScoreJob(
  job: ScoreJob,
  cache?: ResultCache,
): Promise<(task: FrameTask) => Promise<ScoreResult>> {
  const { source, table, crop } = job;
  const benchmark: Benchmark = BENCHMARKS[job.benchmark];
  const examiner = job.findings && (await import('../report/findings')).openExaminer(job.benchmark, job.findings);
  const contextOf = (whole: Truth): TallyContext => ({
    truth: crop ? cropTruth(whole, crop) : whole,
    classes: table.classes,
    crop: (pixels) => (crop ? cropPixels(pixels, whole, crop) : pixels),
  });

  if ('predictions' in source) {
    return async ({ frame }) => {
      const truth = await readTruth(frame, table);
      const saved = {
        folder: source.predictions,
        datasetIds: source.datasetIds,
        name: frame.name,
        width: truth.width,
        height: truth.height,
      };
      const context = contextOf(truth);
      const tally = await benchmark.tallySaved(saved, context);
      return { tally, findings: await examiner?.ofSaved(frame, saved, tally, context) };
    };
  }

  const pipeline = await restorePipeline(source.pipeline);
  const datasetIds = matchClasses(pipeline.classes, table.classes);
  const keys = new PipelineKeys(pipeline, source.pipeline.plugins);
  const jobKey = cache?.keyOf(job, keys.sourceOf());
  const score = async (reference: FrameReference, cached?: FrameCache): Promise<ScoreResult> => {
    const { frame, truth, report } = await readLabelledFrame(reference, table);
    // A report times the stages, so all of them must run.
    const products = examiner
      ? undefined
      : await cached?.productsFor(keys, [pipeline.graph.giverOf(benchmark.product)]);
    const [run, context] = [pipeline.open(frame, { cache: products }), { ...contextOf(truth), datasetIds }];
    const tally = await benchmark.tallyRun(run, context);
    const findings = await examiner?.ofRun(frame, run, tally, context);
    return { report: withDistanceWarning(report, reference, pipeline.model), tally, findings };
  };
  return async ({ frame }) => {
    const cached = await cache?.open(frame, { labelled: true });
    return remember(cached, jobKey, () => score(frame, cached));
  };
}
