import { serialize } from 'node:v8';
import { Piscina } from 'piscina';
import { toFailure, type Job, type Outcome, type Result, type RunTask } from '../jobs/job';
import type { Executor } from './executor';
import type { WorkerMessage } from './worker';

/** Results are taken in order, so some must be able to wait behind a slow frame while the threads go on. */
const TASKS_PER_THREAD = 4;

export function createThreadPool(threads: number): Executor {
  const pool = new Piscina<WorkerMessage, Outcome>({
    filename: import.meta.resolve('#worker'),
    minThreads: threads,
    maxThreads: threads,
    recordTiming: false,
  });
  // A thread that dies fails its task, below, and is replaced.
  pool.on('error', () => undefined);
  let jobCount = 0;

  return {
    capacity: TASKS_PER_THREAD * threads,
    open<Of extends Job>(job: Of): RunTask<Of> {
      // Shared memory goes along with every task at no cost, so any thread can pick the job up when it first meets it.
      const bytes = serialize(job);
      const jobBytes = new Uint8Array(new SharedArrayBuffer(bytes.length));
      jobBytes.set(bytes);
      const jobId = ++jobCount;
      return (task) =>
        pool.run({ jobId, jobBytes, task }).then(
          (outcome) => outcome as Outcome<Result<Of>>,
          (error: unknown) => ({ failure: toFailure(error, task.frame) }),
        );
    },
    close: () => pool.destroy(),
  };
}
