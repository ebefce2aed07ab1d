import { describeDepth, type FrameReport } from '@depthcut/io';
import type { FrameReference } from '@depthcut/io/node';
import type { Failure, Observer } from '@depthcut/runner';
import { EXIT_FAILED } from './exit-codes';
import { Progress } from './progress';

/** Past this many, warnings would only bury each other. Errors are all shown. */
const MAX_WARNINGS = 10;

/** Tells on stderr how a run is going, and says each thing once. */
class Reporter implements Observer {
  private readonly bar = new Progress();
  private readonly said = new Set<string>();
  private warnings = 0;

  constructor(private readonly debug: boolean) {}

  progress(step: string, done: number, total: number): void {
    this.bar.update(step, done, total);
  }

  frameRead({ name }: FrameReference, report: FrameReport): void {
    if (report.depth && this.isNew(JSON.stringify(report.depth.unit)))
      this.say(`${describeDepth(report)} in "${name}".`);
    for (const warning of report.warnings) this.warn(warning);
  }

  fail({ message, stack }: Failure): void {
    process.exitCode = EXIT_FAILED;
    if (this.isNew(message)) this.say(`error: ${message}${this.debug && stack ? `\n${stack}` : ''}`);
  }

  warn(message: string): void {
    if (this.isNew(message) && ++this.warnings <= MAX_WARNINGS) this.say(`warning: ${message}`);
  }

  finish(): void {
    this.bar.clear();
    if (this.warnings > MAX_WARNINGS) this.say(`warning: ${this.warnings - MAX_WARNINGS} more are not shown.`);
  }

  private isNew(key: string): boolean {
    return !this.said.has(key) && Boolean(this.said.add(key));
  }

  private say(line: string): void {
    this.bar.clear();
    console.error(line);
  }
}

export async function withReporter<Value>(
  { debug = false }: { readonly debug?: boolean },
  work: (observer: Observer) => Promise<Value>,
): Promise<Value> {
  const reporter = new Reporter(debug);
  try {
    return await work(reporter);
  } finally {
    reporter.finish();
  }
}

/** Tells of a finished job's warnings and problems, and hands it on. */
export function reportFindings<Found extends Record<'warnings' | 'problems', readonly string[]>>(
  observer: Observer,
  found: Found,
): Found {
  for (const warning of found.warnings) observer.warn?.(warning);
  for (const message of found.problems) observer.fail?.({ message });
  return found;
}
