import { ConfigError } from '@depthcut/core';
import { frameName, type FrameReference } from '@depthcut/io/node';
import { ResultCache } from '../cache/result-cache';
import type { CacheSettings } from '../cache/settings';
import { dropFrameGarbage } from '../execution/garbage';
import { openCollectJob } from './collect';
import { openExportJob } from './export';
import { openInspectJob } from './inspect';
import { openScoreJob } from './score';
import { openWorkJob } from './work';

const OPENERS = {
  inspect: openInspectJob,
  collect: openCollectJob,
  export: openExportJob,
  score: openScoreJob,
  work: openWorkJob,
};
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
export function openJob<Of extends Job>(job: Of, cache?: CacheSettings): RunTask<Of> {
  const open = OPENERS[job.kind] as unknown as (
    job: Of,
    cache?: ResultCache,
  ) => Promise<(task: Task<Of>) => Promise<Result<Of>>>;
  let opened: ReturnType<typeof open> | undefined;
  return async (task) => {
    try {
      const work = await (opened ??= open(job, cache && new ResultCache(cache)));
      dropFrameGarbage();
      return { result: await work(task) };
    } catch (error) {
      return { failure: toFailure(error, task.frame) };
    }
  };
}

export function toFailure(thrown: unknown, frame?: FrameReference): Failure {
  const error = thrown instanceof Error ? thrown : new Error(String(thrown));
  const { stack } = error.cause instanceof Error ? error.cause : error;
  if (error instanceof ConfigError) return { message: error.message, fatal: true, stack };
  if (!frame) return { message: error.message, stack };
  const [subject] = error.message.split(': ');
  const files = [frame.color, frame.depth, frame.camera, frame.labels, frame.instances].flat();
  // A saved result's path is not among the frame's files, but it too ends in the frame's name.
  const namesFile =
    frameName(subject) === frame.name || files.some((file) => typeof file === 'string' && subject.startsWith(file));
  return { message: namesFile ? error.message : `${frame.color}: ${error.message}`, stack };
}
