import type { FrameReport } from '@depthcut/io';
import type { FrameReference } from '@depthcut/io/node';
import type { Executor, ExecutorSettings } from '../execution/executor';
import { runTasks } from '../execution/run-tasks';
import type { ExportJob } from '../jobs/export';
import type { Failure, Result } from '../jobs/job';
import type { ScoreJob } from '../jobs/score';

/** Hears of a run as it goes. Frames come in their order, whichever worker finished first. */
export interface Observer {
  progress?(step: string, done: number, total: number): void;
  frameRead?(frame: FrameReference, report: FrameReport): void;
  fail?(failure: Failure): void;
  warn?(message: string): void;
}

export interface RunSettings extends ExecutorSettings {
  readonly observer?: Observer;
}

export interface FailedFrame {
  readonly name: string;
  readonly error: string;
}

type FrameJob = ExportJob | ScoreJob;

interface FramePass<Of extends FrameJob> {
  /** What the progress bar calls it. */
  readonly step: string;
  readonly job: Of;
  readonly frames: readonly FrameReference[];
  readonly observer?: Observer;
  take(frame: FrameReference, result: Result<Of>): void;
}

/** One task a frame. A frame that fails does not stop the others; those that failed are returned. */
export async function runFrames<Of extends FrameJob>(executor: Executor, pass: FramePass<Of>): Promise<FailedFrame[]> {
  const { step, job, frames, observer } = pass;
  const failed: FailedFrame[] = [];
  let done = 0;
  observer?.progress?.(step, done, frames.length);
  for await (const [{ frame }, outcome] of runTasks(
    executor,
    job,
    frames.map((frame) => ({ frame })),
  )) {
    if ('failure' in outcome) {
      failed.push({ name: frame.name, error: outcome.failure.message });
      observer?.fail?.(outcome.failure);
    } else {
      const { report } = outcome.result as { report?: FrameReport };
      if (report) observer?.frameRead?.(frame, report);
      pass.take(frame, outcome.result);
    }
    observer?.progress?.(step, ++done, frames.length);
  }
  return failed;
}
