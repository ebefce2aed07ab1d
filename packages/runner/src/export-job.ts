import { basename } from 'node:path';
import { sumOf, type Host } from '@depthcut/core/internal';
import {
  applyOperation,
  cacheOf,
  OPERATIONS,
  restorePipeline,
  type FrameCache,
  type FrameSummary,
  type FrameTask,
  type Job,
  type OperationRequest,
  type PipelineSpec,
  type Work,
} from '@depthcut/engine/internal';
import {
  outputPath,
  withDistanceWarning,
  type CocoImage,
  type FrameReference,
  type FrameReport,
  type OutputFile,
  type OutputKind,
} from '@depthcut/io/internal';
import { writeOutputs, type OutputFolder } from '@depthcut/io/internal/node';
import { findFinished, noteFinished } from './cache/resume';

/** Runs an operation on frames and writes their files. */
export interface ExportJob extends Job<FrameTask, ExportResult>, OperationRequest {
  readonly kind: 'export';
  readonly pipeline: PipelineSpec;
  readonly output: OutputFolder;
}

export interface ExportResult {
  readonly report: FrameReport;
  /** Within the output folder. */
  readonly outputs: readonly string[];
  readonly summary?: FrameSummary;
  /** This frame's part of `coco.json`, if that was asked for. */
  readonly coco?: CocoImage;
  /** Milliseconds in each stage that ran, by path. Absent where an earlier run had done the frame. */
  readonly timings?: Readonly<Record<string, number>>;
}

interface Made extends Pick<ExportResult, 'timings'> {
  readonly files: readonly OutputFile[];
  readonly result: Omit<ExportResult, 'timings'>;
}

/** Larger files, such as clouds, are quicker to make again from the cached products than to keep twice. */
const MAX_CACHED_BYTES = 2 ** 21;

export async function openExportJob(job: ExportJob, host: Host): Promise<Work<ExportJob>> {
  const { output, ...making } = job;
  const [reader, cache] = [await host.get('frames'), await cacheOf(host, job.pipeline.plugins)];
  const pipeline = await restorePipeline(job.pipeline, host);
  const target = pipeline.graph.giverOf(OPERATIONS[job.operation].product);
  const jobKey = cache?.keyOf(making, await cache.outsideOf(pipeline, [...pipeline.graph.nodes.values()]));

  async function make(reference: FrameReference, cached?: FrameCache): Promise<Made> {
    const { frame, report } = await reader.readFrame(reference);
    const results = await cached?.resultsFor(pipeline, [target]);
    const { summary, cocoObjects: objects, timings, ...made } = await applyOperation(pipeline, frame, job, results);
    const files = Object.entries(made.files).map(([name, bytes]) => ({
      path: outputPath(name as OutputKind, reference.name),
      bytes,
    }));
    const warnings = [...report.warnings, ...made.warnings];
    const result = {
      report: withDistanceWarning({ ...report, warnings }, reference, pipeline.model),
      outputs: files.map(({ path }) => path),
      summary,
      coco: objects && { fileName: basename(reference.color), width: frame.width, height: frame.height, objects },
    };
    return { files, result, timings };
  }

  /** With a key, the folder remembers the frame as finished. */
  function write({ name }: FrameReference, { files, result, timings }: Made, key?: string): ExportResult {
    writeOutputs(output, files, key);
    if (key) noteFinished(output, name, key, result);
    return { ...result, timings };
  }

  return async ({ frame }) => {
    const cached = await cache?.open(reader, frame);
    if (!cached) return write(frame, await make(frame));
    const key = cached.keyOf(jobKey);
    const finished = findFinished<ExportResult>(output, frame.name, key);
    if (finished) return finished;
    const recalled = cached.recall(key) as Made | undefined;
    if (recalled) return write(frame, recalled, key);

    const made = await make(frame, cached);
    const { files, result } = made;
    const isSmall = sumOf(files, ({ bytes }) => bytes.length) <= MAX_CACHED_BYTES;
    const keyHolds = await cached.keep(isSmall ? { [key]: { files, result } } : {});
    return write(frame, made, keyHolds ? key : undefined);
  };
}
