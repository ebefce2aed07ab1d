import { deserialize } from 'node:v8';
import type { CacheSettings } from '../cache/settings';
import { openJob, type Job, type Outcome, type RunTask, type Task } from '../jobs/job';

export interface WorkerMessage {
  readonly jobId: number;
  /** The serialised job, in shared memory. */
  readonly jobBytes: Uint8Array;
  readonly task: Task;
  readonly cache?: CacheSettings;
}

let current: { jobId: number; runTask: RunTask } | undefined;

export default function handle({ jobId, jobBytes, task, cache }: WorkerMessage): Promise<Outcome> {
  // Deserialised arrays are views of the bytes, so those are first copied out of shared memory.
  if (current?.jobId !== jobId)
    current = { jobId, runTask: openJob(deserialize(new Uint8Array(jobBytes)) as Job, cache) };
  return current.runTask(task);
}
