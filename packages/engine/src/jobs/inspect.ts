import type { Host } from '@depthcut/core';
import { inspectReference, type ClassTable, type Findings } from '@depthcut/io/internal';
import { cacheOf, remember } from '../cache/result-cache';
import type { FrameTask, Job, Work } from '../execution/job';

/** Reads a dataset's frames and computes nothing, to find all that is wrong with them. */
export interface InspectJob extends Job<FrameTask, Findings> {
  readonly kind: 'inspect';
  readonly table?: ClassTable;
}

export async function openInspectJob(job: InspectJob, host: Host): Promise<Work<InspectJob>> {
  const [reader, cache] = [await host.get('frames'), await cacheOf(host)];
  const jobKey = cache?.keyOf(job);
  return async ({ frame }) =>
    remember(await cache?.open(reader, frame, { labelled: true }), jobKey, () =>
      inspectReference(reader, frame, job.table),
    );
}
