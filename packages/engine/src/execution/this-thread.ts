import type { Host } from '@depthcut/core';
import { openCollectJob } from '../jobs/collect';
import { openInspectJob } from '../jobs/inspect';
import { openScoreJob } from '../jobs/score';
import { openWorkJob } from '../jobs/work';
import { startJob, type Openers } from './job';
import type { Executor } from './run-tasks';

export const OPENERS: Openers = {
  inspect: openInspectJob,
  collect: openCollectJob,
  score: openScoreJob,
  work: openWorkJob,
};

/** Runs one task at a time, with the host's `frames` and `cache`. */
export function onThisThread(host: Host): Executor {
  return { capacity: 1, open: (job) => startJob(OPENERS, job, host), close: () => Promise.resolve() };
}
