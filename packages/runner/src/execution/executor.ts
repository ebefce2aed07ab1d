import { availableParallelism } from 'node:os';
import { openJob, type Job, type RunTask } from '../jobs/job';
import { ThreadPool } from './thread-pool';

/** Where tasks run. Results do not depend on it. */
export interface Executor {
  /** How many tasks to hand it at a time. */
  readonly capacity: number;
  open<Of extends Job>(job: Of, taskCount: number): RunTask<Of>;
  close(): Promise<void>;
}

/** Results are taken in order, so some must be able to wait behind a slow frame while the threads go on. */
const TASKS_PER_THREAD = 4;

/** Worker threads, by default one a core. One worker, or a job of one task, uses the calling thread and starts none. */
export function createExecutor(workers = availableParallelism()): Executor {
  let pool: ThreadPool | undefined;
  return {
    capacity: workers === 1 ? 1 : TASKS_PER_THREAD * workers,
    open: (job, taskCount) =>
      workers === 1 || taskCount <= 1 ? openJob(job) : (pool ??= new ThreadPool(workers)).open(job),
    close: async () => pool?.close(),
  };
}

export async function withExecutor<Value>(
  workers: number | undefined,
  work: (executor: Executor) => Promise<Value>,
): Promise<Value> {
  const executor = createExecutor(workers);
  try {
    return await work(executor);
  } finally {
    await executor.close();
  }
}
