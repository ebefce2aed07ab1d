import { ConfigError } from '@depthcut/core';
import type { Job, Outcome, Result, Task } from '../jobs/job';
import type { Executor } from './executor';
import { dropFrameGarbage } from './garbage';

/** For a thread that only takes results. One that computes collects before every task. */
const RESULTS_PER_COLLECTION = 16;

/** Streams the outcomes in the tasks' order, with only a few in flight. A fault of the config ends the stream. */
export async function* runTasks<Of extends Job>(
  executor: Executor,
  job: Of,
  tasks: readonly Task<Of>[],
): AsyncGenerator<[task: Task<Of>, outcome: Outcome<Result<Of>>]> {
  const runTask = executor.open(job, tasks.length);
  const running: Promise<Outcome<Result<Of>>>[] = [];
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
    if (executor.capacity > 1 && position % RESULTS_PER_COLLECTION === 0) dropFrameGarbage();
  }
}
