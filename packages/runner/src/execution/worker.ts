import { deserialize } from 'node:v8';
import type { Job, Outcome, RunTask, Task } from '@depthcut/engine/internal';
import type { CacheSettings } from '../cache/settings';
import { openJob } from './open-job';

// A queue's workers load this module too.
export { codeOf } from './job-code';
export { openJob };

export interface WorkerMessage {
  readonly jobId: number;
  /** The serialised job, in shared memory. */
  readonly jobBytes: Uint8Array;
  readonly task: Task;
  readonly cache?: CacheSettings;
}

/** Sent once for each thread. None answers before all have theirs, so that none takes two. */
export interface Farewell {
  readonly threads: number;
  readonly arrived: Int32Array;
}

const FAREWELL_MS = 1000;

let current: { jobId: number; runTask: RunTask } | undefined;

export default async function handle({ jobId, jobBytes, task, cache }: WorkerMessage): Promise<Outcome> {
  if (current?.jobId !== jobId) {
    await current?.runTask.close?.();
    // Deserialised arrays are views of the bytes, so those are first copied out of shared memory.
    current = { jobId, runTask: openJob(deserialize(new Uint8Array(jobBytes)) as Job, cache) };
  }
  return current.runTask(task);
}

export async function close({ threads, arrived }: Farewell): Promise<void> {
  Atomics.add(arrived, 0, 1);
  Atomics.notify(arrived, 0);
  await current?.runTask.close?.();
  for (let seen; (seen = Atomics.load(arrived, 0)) < threads;)
    if (Atomics.wait(arrived, 0, seen, FAREWELL_MS) === 'timed-out') return;
}
