import { ConfigError, suggest } from '@depthcut/core';
import { encodeClasses, encodeCoco, type CocoImage } from '@depthcut/io';
import { checkOutputs, removeAbandoned, writeOutputs, type FrameReference, type OutputFolder } from '@depthcut/io/node';
import { withExecutor } from '../execution/executor';
import type { ExportJob, ExportResult } from '../jobs/export';
import { OPERATIONS, type OperationName } from '../jobs/operations';
import { preparePipeline, type PipelineSource } from '../pipeline-spec';
import { runFrames, type FailedFrame, type RunSettings } from './run-frames';
import { encodeRunRecord, recordFrame, RUN_RECORD, type FrameRecord } from './run-record';

export interface ExportRequest extends RunSettings {
  readonly operation: OperationName;
  readonly frames: readonly FrameReference[];
  readonly pipeline: PipelineSource;
  readonly output: OutputFolder;
  /** By default, the operation's usual ones. */
  readonly exports?: readonly string[];
  /** The most proposals to write for a frame. */
  readonly top?: number;
}

export interface ExportReport {
  readonly frames: readonly FrameRecord[];
  readonly failed: readonly FailedFrame[];
  /** The results that span all frames, within the output folder. */
  readonly outputs: readonly string[];
  /** The mean time of each stage, by path. */
  readonly stageMilliseconds: Readonly<Record<string, number>>;
}

const COCO_FILE = 'coco.json';

function chooseExports({ operation, exports = OPERATIONS[operation].defaultExports }: ExportRequest): string[] {
  const known = [
    ...Object.keys(OPERATIONS[operation].exporters),
    ...(OPERATIONS[operation].cocoObjects ? ['coco'] : []),
  ];
  const unknown = exports.find((name) => !known.includes(name));
  if (unknown !== undefined)
    throw new ConfigError(`${operation} cannot export "${unknown}". ${suggest(unknown, known)}`);
  return [...new Set(exports)];
}

/** Runs an operation on every frame and fills an output folder. Nothing is written unless some frame succeeds. */
export async function exportFrames(request: ExportRequest): Promise<ExportReport> {
  const { operation, frames, output, top, workers, observer } = request;
  const exports = chooseExports(request);
  const { pipeline, spec } = await preparePipeline(request.pipeline);
  pipeline.check(OPERATIONS[operation].product);

  const classList = operation === 'segment' ? [{ path: 'classes.csv', bytes: encodeClasses(pipeline.classes) }] : [];
  const outputs = exports.includes('coco') ? [COCO_FILE] : [];
  checkOutputs(output, [...classList.map(({ path }) => path), ...outputs, RUN_RECORD]);
  removeAbandoned(output);

  const job: ExportJob = { kind: 'export', pipeline: spec, operation, exports, top, output };
  const records: FrameRecord[] = [];
  const cocoImages: CocoImage[] = [];
  const stageMilliseconds: Record<string, number> = {};
  const take = (frame: FrameReference, result: ExportResult): void => {
    if (records.length === 0) writeOutputs(output, classList);
    records.push(recordFrame(frame, result));
    if (result.coco) cocoImages.push(result.coco);
    for (const [path, time] of Object.entries(result.timings)) {
      const mean = stageMilliseconds[path] ?? time;
      stageMilliseconds[path] = mean + (time - mean) / records.length;
    }
  };
  const failed = await withExecutor(workers, (executor) =>
    runFrames(executor, { step: operation, job, frames, observer, take }),
  );
  if (records.length === 0) return { frames: [], failed, outputs: [], stageMilliseconds };

  const objectClasses = pipeline.classes.filter(({ object }) => object);
  const coco = outputs.map((path) => ({ path, bytes: encodeCoco(cocoImages, objectClasses).bytes }));
  writeOutputs(output, [...coco, encodeRunRecord(job, pipeline, records, failed)]);
  return { frames: records, failed, outputs, stageMilliseconds };
}
