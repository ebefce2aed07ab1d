import { mapValues, type Pipeline } from '@depthcut/core/internal';
import type { FailedFrame, FrameSummary } from '@depthcut/engine/internal';
import { encodeText, type OutputFile } from '@depthcut/io/internal';
import type { FrameReference } from '@depthcut/io/internal/node';
import { version } from '../../package.json';
import type { ExportJob, ExportResult } from '../export-job';

export const RUN_RECORD = 'run.json';

/** What was made of one frame, and from what. */
export interface FrameRecord extends FrameSummary {
  readonly name: string;
  readonly inputs: { readonly color: string; readonly depth?: string; readonly camera?: string };
  readonly depthUnit?: { readonly metres: number; readonly source: string };
  /** Metres. */
  readonly medianDistance?: number;
  /** Absent if there are none. */
  readonly warnings?: readonly string[];
  /** Within the output folder. */
  readonly outputs: readonly string[];
}

export function recordFrame({ name, color, depth }: FrameReference, result: ExportResult): FrameRecord {
  const { report, outputs, summary } = result;
  const inputs = { color, depth, camera: report.camera };
  const warnings = report.warnings.length > 0 ? report.warnings : undefined;
  const { unit: depthUnit, median: medianDistance } = report.depth ?? {};
  return { name, inputs, depthUnit, medianDistance, warnings, outputs, ...summary };
}

/** All that it takes to make the outputs again. It holds no times, so the same run gives the same bytes. */
export function encodeRunRecord(
  { operation, exports, top, minScore, only, pipeline: { plugins } }: ExportJob,
  { config, model, graph, registry }: Pipeline,
  frames: readonly FrameRecord[],
  failed: readonly FailedFrame[],
): OutputFile {
  const stages = [...graph.nodes.values()].map(({ path, stage }) => {
    return [path, { id: stage.id, version: stage.version, plugin: registry.pluginOf(stage)?.name }] as const;
  });
  const digests = mapValues(model?.fitted ?? {}, ({ digest }) => digest);
  const record = {
    command: operation,
    exports,
    top,
    minScore,
    only,
    config,
    plugins: plugins.filter((plugin) => typeof plugin === 'string'),
    seed: config.train.seed,
    model: model ? { name: model.name, training: model.training, digests } : null,
    versions: { depthcut: version, node: process.versions.node, stages: Object.fromEntries(stages) },
    frames,
    failed,
  };
  return { path: RUN_RECORD, bytes: encodeText(`${JSON.stringify(record, null, 2)}\n`) };
}
