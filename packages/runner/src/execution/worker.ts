import { deserialize } from 'node:v8';
import { openJob, type Job, type Outcome, type RunTask, type Task } from '../jobs/job';

export interface WorkerMessage {
  readonly jobId: number;
  /** The serialised job, in shared memory. */
  readonly jobBytes: Uint8Array;
  readonly task: Task;
}

let current: { jobId: number; runTask: RunTask } | undefined;

export default function handle({ jobId, jobBytes, task }: WorkerMessage): Promise<Outcome> {
  // Deserialised arrays are views of the bytes, so those are first copied out of shared memory.
  if (current?.jobId !== jobId) current = { jobId, runTask: openJob(deserialize(new Uint8Array(jobBytes)) as Job) };
  return current.runTask(task);
}
