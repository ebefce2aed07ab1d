import { objectSelector, type ObjectFilter } from '@depthcut/core/internal';
import {
  chooseExports,
  hashOf,
  keepingTop,
  meetNeeds,
  OPERATIONS,
  preparePipeline,
  runFrames,
  type FailedFrame,
  type OperationName,
  type Workplace,
} from '@depthcut/engine/internal';
import type { PipelineOptions } from '@depthcut/presets/internal';
import { encodeClasses, encodeCoco, outputFolder, type CocoImage, type OutputKind } from '@depthcut/io/internal';
import {
  checkOutputs,
  checkWritable,
  claimResults,
  dropResults,
  removeAbandoned,
  writeOutputs,
  type FrameReference,
  type OutputFolder,
} from '@depthcut/io/internal/node';
import { withWorkplace, type RunSettings } from '../execution/executor';
import type { ExportJob, ExportResult } from '../export-job';
import { encodeRunRecord, recordFrame, RUN_RECORD, type FrameRecord } from './run-record';

export interface ExportRequest extends RunSettings, ObjectFilter {
  readonly operation: OperationName;
  readonly frames: readonly FrameReference[];
  readonly pipeline: PipelineOptions;
  readonly output: OutputFolder;
  /** By default, the operation's usual ones. */
  readonly exports?: readonly string[];
  /** How many proposals to write for a frame. */
  readonly top?: number;
}

export interface ExportReport {
  readonly frames: readonly FrameRecord[];
  readonly failed: readonly FailedFrame[];
  /** The results that span all frames, within the output folder. */
  readonly outputs: readonly string[];
  /** How many of the frames an earlier run had done. */
  readonly reused: number;
  /** The mean time of each stage, by path, over the frames for which it ran. */
  readonly stageMilliseconds: Readonly<Record<string, number>>;
}

const COCO_FILE = 'coco.json';

/** Runs an operation on every frame and fills an output folder. Nothing is written unless some frame succeeds. */
export function exportFrames(request: ExportRequest): Promise<ExportReport> {
  return withWorkplace({ ...request, ...request.pipeline }, (place) => fillFolder(place, request));
}

async function fillFolder(place: Workplace, request: ExportRequest): Promise<ExportReport> {
  const { operation, frames, output, top, minScore, only } = request;
  const exports = chooseExports(operation, request.exports);
  const { pipeline, spec } = await preparePipeline({ ...request.pipeline, host: place.host });
  pipeline.check(OPERATIONS[operation].product);
  // A wrong filter is refused now, not once for every frame.
  objectSelector(pipeline.classes, request);

  const withClasses = operation === 'segment';
  const outputs = exports.includes('coco') ? [COCO_FILE] : [];
  const kinds = exports.filter((name) => name !== 'coco') as OutputKind[];
  checkOutputs(output, [...(withClasses ? ['classes.csv'] : []), ...outputs, RUN_RECORD]);
  for (const kind of kinds) checkWritable(output.folder, outputFolder(kind));
  const needs = await meetNeeds(place, pipeline, OPERATIONS[operation].product);
  removeAbandoned(output);
  const takeover = withClasses
    ? claimResults(output, {
        model: hashOf(Object.values(pipeline.model?.fitted ?? {}).map(({ digest }) => digest)),
        classList: encodeClasses(pipeline.classes),
        frames: frames.map(({ name }) => name),
        kinds,
      })
    : undefined;

  const widened = { ...spec, config: keepingTop(pipeline, top).config };
  const job: ExportJob = { kind: 'export', pipeline: widened, needs, operation, exports, top, minScore, only, output };
  const records: FrameRecord[] = [];
  const cocoImages: CocoImage[] = [];
  const stageMilliseconds: Record<string, number> = {};
  const stageRuns: Record<string, number> = {};
  let reused = 0;
  const take = (frame: FrameReference, result: ExportResult): void => {
    if (records.length === 0) takeover?.commit();
    records.push(recordFrame(frame, result));
    if (result.coco) cocoImages.push(result.coco);
    if (!result.timings) reused++;
    for (const [path, time] of Object.entries(result.timings ?? {})) {
      stageRuns[path] = (stageRuns[path] ?? 0) + 1;
      const mean = stageMilliseconds[path] ?? time;
      stageMilliseconds[path] = mean + (time - mean) / stageRuns[path];
    }
  };
  const failed = await runFrames(place, { step: operation, job, frames, take }).finally(
    () => records.length === 0 && takeover?.undo(),
  );
  if (records.length === 0) return { frames: [], failed, outputs: [], reused, stageMilliseconds };

  for (const { name } of failed) dropResults(output, name, kinds, withClasses);
  const objectClasses = pipeline.classes.filter(({ object }) => object);
  const coco = outputs.map((path) => ({ path, bytes: encodeCoco(cocoImages, objectClasses).bytes }));
  writeOutputs(output, [...coco, encodeRunRecord(job, pipeline, records, failed)]);
  return { frames: records, failed, outputs, reused, stageMilliseconds };
}
