// The process that computes for one slot of a queue worker. It gets one task at a time from its parent.
import { hostname } from 'node:os';
import { messageOf } from '@depthcut/core/internal';
import { toFailure, type Job, type Outcome, type RunTask, type Task } from '@depthcut/engine/internal';
import type { JobCode, Parcel, Reply, TaskMessage } from './protocol';
import { Spool } from './spool';

export interface SlotOrder extends TaskMessage {
  /** The address of a `JobModule`. */
  readonly jobs: string;
  readonly cache?: unknown;
}

/** What does the work. */
interface JobModule {
  openJob(job: Job, cache?: unknown): RunTask;
  codeOf(job: Pick<Job, 'pipeline'>): JobCode;
}

/** Several commands may share the workers. */
const OPEN_JOBS = 3;

/** By file, the one used last at the end. */
const jobs = new Map<string, RunTask>();

async function open({ job, jobs: address, code, cache }: SlotOrder, spool: Spool): Promise<RunTask> {
  const { openJob, codeOf } = (await import(address)) as JobModule;
  let runTask = jobs.get(job);
  if (!runTask && codeOf({ pipeline: code }).source !== code.source) {
    throw new Error('it has another build of depthcut, or of a plugin, than this command');
  }
  runTask ??= openJob(spool.read(job) as Job, cache);
  jobs.delete(job);
  jobs.set(job, runTask);
  for (const [old, ran] of [...jobs].slice(0, -OPEN_JOBS)) if (jobs.delete(old)) await ran.close?.();
  return runTask;
}

/** On a full disk a large result fails, but the failure needs no file. */
function pack(spool: Spool, outcome: Outcome, { frame }: Task): Parcel {
  try {
    return spool.pack(outcome);
  } catch (error) {
    return spool.pack({ failure: toFailure(error, frame) });
  }
}

async function answer(order: SlotOrder): Promise<Reply> {
  const spool = new Spool(order.folder, order.run);
  try {
    process.chdir(order.folder);
    return pack(spool, await (await open(order, spool))(order.task), order.task);
  } catch (error) {
    const needs = `Every machine needs the same code, and ${order.folder} under that name.`;
    return {
      refusal: `The worker on ${hostname()} cannot do this job: ${messageOf(error).replace(/\.$/, '')}. ${needs}`,
    };
  }
}

process.on('message', (order: SlotOrder) => void answer(order).then((reply) => process.send?.(reply, () => undefined)));
process.on(
  'disconnect',
  () => void Promise.allSettled([...jobs.values()].map(async (ran) => ran.close?.())).then(() => process.exit()),
);
// Ctrl-C and service managers signal the whole group. The parent lets this task end first.
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => undefined);
