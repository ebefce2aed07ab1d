import type { Host } from '@depthcut/core';
import type { FrameReference, FrameReport } from '@depthcut/io/internal';
import type { Failure, FrameTask, Job, Result } from '../execution/job';
import { runTasks, type Executor } from '../execution/run-tasks';

/** Hears of a run as it goes. Frames come in their order, whichever worker finished first. */
export interface Observer {
  progress?(step: string, done: number, total: number): void;
  /** Of an asset, in bytes. The total is unknown while another process does the download. */
  download?(address: string, done: number, total?: number): void;
  frameRead?(frame: FrameReference, report: FrameReport): void;
  fail?(failure: Failure): void;
  warn?(message: string): void;
}

/** Where a run's work is done. */
export interface Workplace {
  /** The calling thread's. */
  readonly host: Host;
  readonly executor: Executor;
  /** For tasks that carry their data, where `executor` is on other machines. */
  readonly nearby?: Executor;
  readonly observer?: Observer;
}

export interface FailedFrame {
  readonly name: string;
  readonly error: string;
}

type FrameJob = Job<FrameTask, { readonly report?: FrameReport }>;

export interface FramePass<Of extends FrameJob> {
  /** What the progress bar calls it. */
  readonly step: string;
  readonly job: Of;
  readonly frames: readonly FrameReference[];
  take(frame: FrameReference, result: Result<Of>): void;
}

/** One task a frame. A frame that fails does not stop the others; those that failed are returned. */
export async function runFrames<Of extends FrameJob>(
  { executor, observer }: Workplace,
  pass: FramePass<Of>,
): Promise<FailedFrame[]> {
  const { step, job, frames } = pass;
  const failed: FailedFrame[] = [];
  let done = 0;
  observer?.progress?.(step, done, frames.length);
  const tasks = frames.map((frame) => ({ frame }));
  for await (const [{ frame }, outcome] of runTasks(executor, job, tasks)) {
    if ('failure' in outcome) {
      failed.push({ name: frame.name, error: outcome.failure.message });
      observer?.fail?.(outcome.failure);
    } else {
      const { report } = outcome.result;
      if (report) observer?.frameRead?.(frame, report);
      pass.take(frame, outcome.result);
    }
    observer?.progress?.(step, ++done, frames.length);
  }
  return failed;
}
