import { availableParallelism } from 'node:os';
import type { CacheSettings } from '../cache/settings';
import { openJob, type Job, type RunTask } from '../jobs/job';
import type { QueueSettings } from '../queue/protocol';
import { ThreadPool } from './thread-pool';

/** Where tasks run. Results do not depend on it. */
export interface Executor {
  /** How many tasks to hand it at a time. */
  readonly capacity: number;
  /** A task's fault is an outcome. It rejects only if the executor itself can do no more. */
  open<Of extends Job>(job: Of, taskCount: number): RunTask<Of>;
  close(): Promise<void>;
}

export interface ExecutorSettings {
  /** Worker threads; by default one a core. */
  readonly workers?: number;
  /** Without one, nothing is reused and nothing is kept. Workers on a queue use a folder and a cap of their own. */
  readonly cache?: CacheSettings;
  /** Sends the tasks to `depthcut worker`s in place of threads. */
  readonly queue?: QueueSettings;
  readonly observer?: { warn?(message: string): void };
}

/** Results are taken in order, so some must be able to wait behind a slow frame while the threads go on. */
const TASKS_PER_THREAD = 4;

/** One worker, or a job of one task, uses the calling thread and starts none. */
export function onThreads({ workers = availableParallelism(), cache }: ExecutorSettings): Executor {
  let pool: ThreadPool | undefined;
  return {
    capacity: workers === 1 ? 1 : TASKS_PER_THREAD * workers,
    open: (job, taskCount) =>
      workers === 1 || taskCount <= 1 ? openJob(job, cache) : (pool ??= new ThreadPool(workers, cache)).open(job),
    close: async () => pool?.close(),
  };
}

export async function createExecutor(settings: ExecutorSettings = {}): Promise<Executor> {
  if (!settings.queue) return onThreads(settings);
  const { QueueExecutor } = await import('../queue/queue-executor');
  return QueueExecutor.connect(settings.queue, settings);
}

export async function withExecutor<Value>(
  settings: ExecutorSettings,
  work: (executor: Executor) => Promise<Value>,
): Promise<Value> {
  const executor = await createExecutor(settings);
  try {
    return await work(executor);
  } finally {
    await executor.close();
  }
}
