import { basename } from 'node:path';
import { outputPath, type CocoImage, type FrameReport, type OutputFile, type OutputKind } from '@depthcut/io';
import { readFrameWithReport, writeOutputs, type OutputFolder } from '@depthcut/io/node';
import { restorePipeline, type PipelineSpec } from '../pipeline-spec';
import { withDistanceWarning, type FrameTask } from './frame-task';
import { OPERATIONS, type FrameSummary, type OperationName } from './operations';

/** Runs an operation on frames and writes their files. */
export interface ExportJob {
  readonly kind: 'export';
  readonly pipeline: PipelineSpec;
  readonly operation: OperationName;
  readonly exports: readonly string[];
  readonly top?: number;
  readonly output: OutputFolder;
}

export interface ExportResult {
  readonly report: FrameReport;
  /** Within the output folder. */
  readonly outputs: readonly string[];
  readonly summary?: FrameSummary;
  /** This frame's part of `coco.json`, if that was asked for. */
  readonly coco?: CocoImage;
  /** Milliseconds in each stage, by path. */
  readonly timings: Readonly<Record<string, number>>;
}

export async function openExportJob(job: ExportJob): Promise<(task: FrameTask) => Promise<ExportResult>> {
  const pipeline = await restorePipeline(job.pipeline);
  const operation = OPERATIONS[job.operation];
  return async ({ frame: reference }) => {
    const { frame, report } = await readFrameWithReport(reference);
    const run = pipeline.open(frame);
    const context = { frame, run, classes: pipeline.classes, top: job.top };
    const files: OutputFile[] = [];
    for (const name of job.exports.filter((each) => each !== 'coco')) {
      files.push({
        path: outputPath(name as OutputKind, reference.name),
        bytes: await operation.exporters[name](context),
      });
    }
    const summary = await operation.summarize?.(context);
    const objects = job.exports.includes('coco') ? await operation.cocoObjects?.(context) : undefined;
    writeOutputs(job.output, files);
    return {
      report: withDistanceWarning(report, reference, pipeline.model),
      outputs: files.map(({ path }) => path),
      summary,
      coco: objects && { fileName: basename(reference.color), width: frame.width, height: frame.height, objects },
      timings: run.timings,
    };
  };
}
