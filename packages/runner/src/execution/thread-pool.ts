import { serialize } from 'node:v8';
import { SHARE_ENV } from 'node:worker_threads';
import { toFailure, type Job, type Outcome, type Result, type RunTask } from '@depthcut/engine/internal';
import { Piscina } from 'piscina';
import type { CacheSettings } from '../cache/settings';
import type { Farewell, WorkerMessage } from './worker';

type Threads = Piscina<WorkerMessage | Farewell, Outcome>;

function startThreads(maxThreads: number): Threads {
  const threads: Threads = new Piscina({
    filename: import.meta.resolve('#worker'),
    minThreads: 0,
    maxThreads,
    idleTimeout: Infinity,
    recordTiming: false,
    // Native code reads the process's real environment, which a plugin could otherwise not set.
    env: SHARE_ENV,
  });
  // A thread that dies fails its task, below, and is replaced.
  return threads.on('error', () => undefined);
}

/** Idle threads first release what their stages hold. */
async function stopThreads(piscina: Threads): Promise<void> {
  const { length: threads } = piscina.threads;
  if (piscina.idleThreads === threads) {
    const farewell = { threads, arrived: new Int32Array(new SharedArrayBuffer(4)) };
    await Promise.allSettled(Array.from({ length: threads }, () => piscina.run(farewell, { name: 'close' })));
  }
  await piscina.destroy();
}

/** Threads start as tasks arrive. They stay until the pool is closed, or a job takes another number of them. */
export class ThreadPool {
  private threads?: Threads;
  private stopped: Promise<unknown> = Promise.resolve();
  private jobCount = 0;

  constructor(private readonly cache?: CacheSettings) {}

  open<Of extends Job>(job: Of, count: number): RunTask<Of> {
    if (this.threads?.maxThreads !== count) void this.close();
    const threads = (this.threads ??= startThreads(count));
    // Shared memory goes along with every task at no cost, so a thread picks the job up when it first meets it.
    const bytes = serialize(job);
    const jobBytes = new Uint8Array(new SharedArrayBuffer(bytes.length));
    jobBytes.set(bytes);
    const jobId = ++this.jobCount;
    return (task) =>
      threads.run({ jobId, jobBytes, task, cache: this.cache }).then(
        (outcome) => outcome as Outcome<Result<Of>>,
        (error: unknown) => ({ failure: toFailure(error, task.frame) }),
      );
  }

  async close(): Promise<void> {
    if (this.threads) this.stopped = Promise.all([this.stopped, stopThreads(this.threads)]);
    this.threads = undefined;
    await this.stopped;
  }
}
