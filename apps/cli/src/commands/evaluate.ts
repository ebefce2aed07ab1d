import { ConfigError, counted } from '@depthcut/core/internal';
import type { BenchmarkName } from '@depthcut/engine/internal';
import { NYU_CROP } from '@depthcut/metrics';
import * as depthcut from 'depthcut';
import type { ExecutionOptions } from '../program/execution-options';
import type { ConfigOptions, InputOptions } from '../program/options';
import { elapsedSeconds, printJson } from '../terminal/format';
import { warnings, withReporter } from '../terminal/reporter';
import { describeScores } from '../terminal/scores';
import { execution } from './execution';
import { pipelineSource } from './pipeline-source';
import { prepareReport, type ReportFlags } from './report';

interface EvaluateOptions extends ExecutionOptions, ConfigOptions, InputOptions, ReportFlags {
  readonly task: BenchmarkName;
  readonly predictions?: string;
  readonly crop?: boolean;
  readonly top?: number;
}

export async function evaluate([folder]: string[], options: EvaluateOptions): Promise<void> {
  const { task, top } = options;
  if (top !== undefined && task !== 'proposals') throw new ConfigError('--top applies to --task proposals only.');
  const crop = options.crop ? NYU_CROP : undefined;
  const [source, run] = [pipelineSource(options, task !== 'superpixels'), execution(options)];
  const writer = await prepareReport(folder, options);
  const { frames, failed, scores, report } = await withReporter(options, (observer) =>
    depthcut.evaluate(folder, {
      ...options,
      ...source,
      ...run,
      cache: run.cache ?? false,
      crop,
      report: writer?.options,
      observer,
    }),
  );

  if (failed.length > 0)
    console.error(`error: the scores leave out the ${counted(failed.length, 'frame')} that failed.`);
  const page = report && writer?.write(report);
  if (options.json) printJson({ task, frames, failed, warnings, seconds: elapsedSeconds(), report: page, ...scores });
  else console.log(`${describeScores(task, scores)}\n\nScored ${counted(frames, 'frame')} in ${elapsedSeconds()} s.`);
  if (page && !options.json) console.log(`Open ${page} in a browser.`);
}
