import { describeDepth, fewOfEachKind, sumUpProblems, type FrameReport } from '@depthcut/io/internal';
import type { FrameReference } from '@depthcut/io/internal/node';
import type { Failure, Observer } from '@depthcut/engine/internal';
import { EXIT_FAILED } from './exit-codes';
import { Progress, showDownloads } from './progress';

/** All that this command has warned of, for `--json`. */
export const warnings: string[] = [];

/** A warning without the file, names and numbers that tell it from its like. */
function kindOf(warning: string): string {
  return warning.replace(/^.*?: |"[^"]*"|[\d.]+/g, '');
}

/** Tells on stderr how a run is going, and says each thing once. */
class Reporter implements Observer {
  private readonly bar = new Progress();
  readonly download = showDownloads(this.bar);
  private readonly said = new Set<string>();
  /** More warnings of a kind would only bury each other. Every kind is shown, and every error. */
  private readonly isShown = fewOfEachKind(kindOf);
  private hidden = 0;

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
    if (!this.isNew(message)) return;
    warnings.push(message);
    if (this.isShown(message)) this.say(`warning: ${message}`);
    else this.hidden++;
  }

  finish(): void {
    this.bar.clear();
    if (this.hidden > 0) this.say(`warning: and ${this.hidden} more like these. --json lists them all.`);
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

/** For work that returns its warnings and problems, which are told once it has ended. */
export function withFindings<Found extends Record<'warnings' | 'problems', readonly string[]>>(
  step: string,
  options: { readonly debug?: boolean },
  work: (onProgress: (done: number, total: number) => void) => Promise<Found>,
): Promise<Found> {
  return withReporter(options, async (observer) => {
    const found = await work((done, total) => observer.progress?.(step, done, total));
    for (const warning of found.warnings) observer.warn?.(warning);
    for (const message of sumUpProblems(found.problems)) observer.fail?.({ message });
    return found;
  });
}
