import { statSync } from 'node:fs';
import { dirname } from 'node:path';
import { counted } from '@depthcut/core/internal';
import * as depthcut from 'depthcut';
import type { ExecutionOptions } from '../program/execution-options';
import type { ConfigOptions, InputOptions, OutputOptions } from '../program/options';
import { elapsedSeconds, printJson } from '../terminal/format';
import { warnings, withReporter } from '../terminal/reporter';
import { describeHeldOut } from '../terminal/scores';
import { execution } from './execution';

interface TrainOptions extends ExecutionOptions, ConfigOptions, InputOptions, OutputOptions {
  readonly from?: string;
  readonly keepClasses: boolean;
  readonly holdOut?: boolean;
  /** MiB. */
  readonly sampleMemory: number;
}

export async function train([folder]: string[], options: TrainOptions): Promise<void> {
  const { out, from } = options;
  const run = execution(options);
  const model = await withReporter(options, (observer) =>
    depthcut.train(folder, {
      ...options,
      ...run,
      cache: run.cache ?? false,
      from: from === 'none' ? null : from,
      record: { command: recordedCommand(folder, options) },
      // Beside the model, since the system's temporary folder is often in memory itself.
      samples: { memory: options.sampleMemory * 2 ** 20, folder: dirname(out) },
      observer,
    }),
  );
  const bytes = statSync(out).size;

  const { classes, training } = model;
  const seconds = elapsedSeconds();
  if (options.json) return printJson({ model: out, bytes, classes: classes.length, seconds, warnings, ...training });
  const data = `${counted(training.frames, 'frame')} and ${counted(classes.length, 'class', 'classes')}`;
  const reused =
    training.reused.length > 0
      ? `, with ${new Intl.ListFormat('en-GB').format(training.reused)} from ${training.from}`
      : '';
  console.log(`Trained on ${data} in ${seconds} s${reused}.\n${out} (${(bytes / 1e6).toFixed(1)} MB)`);
  if (training.kept)
    console.log(
      `Kept what ${training.from} knew of ${counted(training.kept.length, 'class', 'classes')} with no examples here.`,
    );
  if (training.heldOut) console.log(describeHeldOut(training.heldOut));
}

/** Only what shapes the weights is recorded, so that the file's bytes do not depend on `--out` or `--workers`. */
function recordedCommand(folder: string, options: TrainOptions): string {
  const { split, classes, from, config, camera, depthUnit, depthEncoding, set = [] } = options;
  const given = { split, classes, from, config, camera, 'depth-unit': depthUnit, 'depth-encoding': depthEncoding };
  const flags = [...Object.entries(given), ...set.map((setting) => ['set', setting] as const)];
  const words = flags.flatMap(([flag, value]) => (value === undefined ? [] : [`--${flag}`, String(value)]));
  const quoted = (word: string): string => (/^[\w./=,:@+-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`);
  return ['depthcut', 'train', folder, ...words, ...(options.keepClasses ? [] : ['--no-keep-classes'])]
    .map(quoted)
    .join(' ');
}
