import { join } from 'node:path';
import { counted, percent, type ObjectFilter } from '@depthcut/core/internal';
import type { OperationName } from '@depthcut/engine/internal';
import { exportFrames, type ExportReport, type FrameRecord } from '@depthcut/runner/internal';
import type { ExecutionOptions } from '../program/execution-options';
import type { ConfigOptions, InputOptions, OutputOptions } from '../program/options';
import { elapsedSeconds, printJson } from '../terminal/format';
import { warnings, withReporter } from '../terminal/reporter';
import { execution } from './execution';
import { framesOf } from './inputs';
import { pipelineSource } from './pipeline-source';

export interface FrameCommandOptions
  extends ExecutionOptions, ConfigOptions, InputOptions, OutputOptions, ObjectFilter {
  readonly export?: readonly string[];
  readonly top?: number;
}

/** Classes that cover less of a frame are left out of its one-line summary. */
const NOTABLE_SHARE = 0.01;

export async function runOperation(
  operation: OperationName,
  args: readonly string[],
  options: FrameCommandOptions,
): Promise<ExportReport> {
  const frames = await framesOf(args, options);
  return withReporter(options, (observer) =>
    exportFrames({
      ...options,
      operation,
      frames,
      pipeline: pipelineSource(options, operation !== 'superpixels'),
      output: { folder: options.out, overwrite: options.overwrite },
      exports: options.export,
      ...execution(options),
      observer,
    }),
  );
}

/** `segment`, `superpixels`, `boundaries` or `propose`. */
export function frameCommand(
  operation: OperationName,
): (args: string[], options: FrameCommandOptions) => Promise<void> {
  return async (args, options) => {
    const report = await runOperation(operation, args, options);
    const { frames, failed, reused } = report;
    const total = frames.length + failed.length;
    if (total > 1 && failed.length > 0) console.error(`error: ${failed.length} of ${total} frames failed.`);
    if (options.json) return printJson({ out: options.out, seconds: elapsedSeconds(), warnings, ...report });
    if (frames.length === 0) return;
    const earlier = reused > 0 ? ` (${reused} done by an earlier run)` : '';
    if (total === 1) console.log(describeFrame(frames[0], options.out));
    else console.log(`Wrote ${counted(frames.length, 'frame')} to ${options.out} in ${elapsedSeconds()} s${earlier}.`);
    for (const path of report.outputs) console.log(join(options.out, path));
  };
}

/** What was found, then each file on a line of its own. */
export function describeFrame(
  { name, classes, objects, superpixels, proposals, outputs }: FrameRecord,
  out: string,
): string {
  const shares = Object.entries(classes ?? {})
    .filter(([, share]) => share >= NOTABLE_SHARE)
    .sort(([, first], [, second]) => second - first)
    .map(([className, share]) => `${className} ${percent(share)}`);
  const counts = Object.entries({ object: objects, superpixel: superpixels, proposal: proposals }).flatMap(
    ([noun, count]) => (count === undefined ? [] : counted(count, noun)),
  );
  const found = [shares.join(', '), ...counts].filter(Boolean).join('; ');
  return [...(found ? [`${name}: ${found}`] : []), ...outputs.map((path) => join(out, path))].join('\n');
}
