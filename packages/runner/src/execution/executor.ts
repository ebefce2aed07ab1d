import { availableParallelism } from 'node:os';
import { openJob, type Job, type RunTask } from '../jobs/job';

/** Where tasks run. Results do not depend on it. */
export interface Executor {
  /** How many tasks to hand it at a time. */
  readonly capacity: number;
  open<Of extends Job>(job: Of): RunTask<Of>;
  close(): Promise<void>;
}

/** Runs tasks on the calling thread. */
export const inProcess: Executor = { capacity: 1, open: openJob, close: () => Promise.resolve() };

/** Worker threads, by default one a core. None are started for one worker or one frame. */
export async function createExecutor(frameCount: number, workers = availableParallelism()): Promise<Executor> {
  const threads = Math.min(workers, frameCount);
  if (threads <= 1) return inProcess;
  const { createThreadPool } = await import('./thread-pool');
  return createThreadPool(threads);
}

export async function withExecutor<Value>(
  frameCount: number,
  workers: number | undefined,
  work: (executor: Executor) => Promise<Value>,
): Promise<Value> {
  const executor = await createExecutor(frameCount, workers);
  try {
    return await work(executor);
  } finally {
    await executor.close();
  }
}
