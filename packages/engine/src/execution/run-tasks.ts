import { ConfigError } from '@depthcut/core';
import type { Job, Outcome, Result, RunTask, Task } from './job';

/** Where tasks run. Results do not depend on it. */
export interface Executor {
  /** How many tasks to hand it at a time. */
  readonly capacity: number;
  /** A task's fault is an outcome. It rejects only if the executor itself can do no more. */
  open<Of extends Job>(job: Of, taskCount: number): RunTask<Of>;
  close(): Promise<void>;
}

/** Streams the outcomes in the tasks' order, with only a few in flight. A fault of the config ends the stream. */
export async function* runTasks<Of extends Job>(
  executor: Executor,
  job: Of,
  tasks: readonly Task<Of>[],
): AsyncGenerator<[task: Task<Of>, outcome: Outcome<Result<Of>>]> {
  const runTask = executor.open(job, tasks.length);
  const running: Promise<Outcome<Result<Of>>>[] = [];
  try {
    for (const [position, task] of tasks.entries()) {
      for (const next of tasks.slice(position + running.length, position + executor.capacity)) {
        const outcome = runTask(next);
        // An executor that gives up rejects all its tasks, of which only the first is awaited.
        outcome.catch(() => undefined);
        running.push(outcome);
      }
      const [first] = running.splice(0, 1);
      const outcome = await first;
      if ('failure' in outcome && outcome.failure.fatal) throw new ConfigError(outcome.failure.message);
      yield [task, outcome];
    }
  } finally {
    await runTask.close?.();
  }
}
