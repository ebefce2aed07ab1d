import { Host } from '@depthcut/core';
import { OPENERS, startJob, type Job, type Openers, type RunTask } from '@depthcut/engine/internal';
import type { FrameReader } from '@depthcut/io/internal';
import { fileReader } from '@depthcut/io/internal/node';
import { defaultHost } from '@depthcut/presets';
import { DiskStore } from '../cache/disk-store';
import type { CacheSettings } from '../cache/settings';
import { openExportJob } from '../export-job';
import { tidily } from './garbage';

const NODE_OPENERS: Openers = {
  ...OPENERS,
  export: openExportJob,
  report: async (job, host) => (await import('@depthcut/report/internal/node')).openReportJob(job, host),
};

/** What a job may use on this thread. */
export function jobHost(cache?: CacheSettings, frames: FrameReader = fileReader, parent = defaultHost): Host {
  return new Host(
    {
      frames: () => frames,
      predictions: async () => (await import('../predictions')).PREDICTION_READERS,
      ...(cache && { cache: () => new DiskStore(cache) }),
    },
    parent,
  );
}

/** The one function that runs tasks, on any thread or machine. It never rejects: a fault is an outcome. */
export function openJob<Of extends Job>(job: Of, cache?: CacheSettings, host = jobHost(cache)): RunTask<Of> {
  return tidily(startJob(NODE_OPENERS, job, host), 1);
}
