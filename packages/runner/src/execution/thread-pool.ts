import { serialize } from 'node:v8';
import { SHARE_ENV } from 'node:worker_threads';
import { toFailure, type Job, type Outcome, type Result, type RunTask } from '@depthcut/engine/internal';
import { Piscina } from 'piscina';
import type { CacheSettings } from '../cache/settings';
import type { Farewell, WorkerMessage } from './worker';

/** Threads start as tasks arrive, and stay until the pool is closed. */
export class ThreadPool {
  private readonly piscina: Piscina<WorkerMessage | Farewell, Outcome>;
  private jobCount = 0;

  constructor(
    maxThreads: number,
    private readonly cache?: CacheSettings,
  ) {
    const filename = import.meta.resolve('#worker');
    this.piscina = new Piscina({
      filename,
      minThreads: 0,
      maxThreads,
      idleTimeout: Infinity,
      recordTiming: false,
      // Native code reads the process's real environment, which a plugin could otherwise not set.
      env: SHARE_ENV,
    });
    // A thread that dies fails its task, below, and is replaced.
    this.piscina.on('error', () => undefined);
  }

  open<Of extends Job>(job: Of): RunTask<Of> {
    // Shared memory goes along with every task at no cost, so a thread picks the job up when it first meets it.
    const bytes = serialize(job);
    const jobBytes = new Uint8Array(new SharedArrayBuffer(bytes.length));
    jobBytes.set(bytes);
    const jobId = ++this.jobCount;
    return (task) =>
      this.piscina.run({ jobId, jobBytes, task, cache: this.cache }).then(
        (outcome) => outcome as Outcome<Result<Of>>,
        (error: unknown) => ({ failure: toFailure(error, task.frame) }),
      );
  }

  /** Idle threads first release what their stages hold. */
  async close(): Promise<void> {
    const { length: threads } = this.piscina.threads;
    if (this.piscina.idleThreads === threads) {
      const farewell = { threads, arrived: new Int32Array(new SharedArrayBuffer(4)) };
      await Promise.allSettled(Array.from({ length: threads }, () => this.piscina.run(farewell, { name: 'close' })));
    }
    await this.piscina.destroy();
  }
}
