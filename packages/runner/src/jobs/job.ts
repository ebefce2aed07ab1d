import { ConfigError, DepthcutError } from '@depthcut/core';
import type { FrameReference } from '@depthcut/io/node';
import { openCheckJob } from './check';
import { openCollectJob } from './collect';
import { openExportJob } from './export';
import { openScoreJob } from './score';

const OPENERS = { check: openCheckJob, collect: openCollectJob, export: openExportJob, score: openScoreJob };
type Openers = typeof OPENERS;

/** What all the frames of a run share: the pipeline, its weights, and what to make. Plain data, sent once a worker. */
export type Job = Parameters<Openers[keyof Openers]>[0];

type Work<Of extends Job> = Awaited<ReturnType<Openers[Of['kind']]>>;

/** One frame's part of a job: a small JSON message that names files. */
export type Task<Of extends Job = Job> = Parameters<Work<Of>>[0];
export type Result<Of extends Job = Job> = Awaited<ReturnType<Work<Of>>>;

export interface Failure {
  /** Complete, and names the file. */
  readonly message: string;
  /** True where the config is at fault, so that no other frame would fare better. */
  readonly fatal?: boolean;
  readonly stack?: string;
}

export type Outcome<Value = Result> = { readonly result: Value } | { readonly failure: Failure };

export type RunTask<Of extends Job = Job> = (task: Task<Of>) => Promise<Outcome<Result<Of>>>;

/** The one function that runs tasks, on any thread or machine. It never rejects: a fault is an outcome. */
export function openJob<Of extends Job>(job: Of): RunTask<Of> {
  const open = OPENERS[job.kind] as unknown as (job: Of) => Promise<(task: Task<Of>) => Promise<Result<Of>>>;
  let opened: ReturnType<typeof open> | undefined;
  return async (task) => {
    try {
      const work = await (opened ??= open(job));
      return { result: await work(task) };
    } catch (error) {
      return { failure: toFailure(error, task.frame) };
    }
  };
}

export function toFailure(thrown: unknown, frame: FrameReference): Failure {
  const error = thrown instanceof Error ? thrown : new Error(String(thrown));
  const { stack } = error.cause instanceof Error ? error.cause : error;
  if (error instanceof ConfigError) return { message: error.message, fatal: true, stack };
  const names = [frame.name, frame.depth, frame.camera].filter((name) => typeof name === 'string');
  const namesFile = error instanceof DepthcutError && names.some((name) => error.message.split(': ')[0].includes(name));
  return { message: namesFile ? error.message : `${frame.color}: ${error.message}`, stack };
}
