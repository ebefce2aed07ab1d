import type { ClassTable } from '@depthcut/io';
import { inspectReference, type Findings } from '@depthcut/io/node';
import { remember, type ResultCache } from '../cache/result-cache';
import type { FrameTask } from './frame-task';

/** Reads a dataset's frames and computes nothing, to find all that is wrong with them. */
export interface InspectJob {
  readonly kind: 'inspect';
  readonly table?: ClassTable;
}

export function openInspectJob(job: InspectJob, cache?: ResultCache): (task: FrameTask) => Promise<Findings> {
  const jobKey = cache?.keyOf(job);
  return async ({ frame }) =>
    remember(await cache?.open(frame, { labelled: true }), jobKey, () => inspectReference(frame, job.table));
}
