import { startWorker, type QueueWorker, type WorkerSettings } from '@depthcut/queue/internal';
import type { CacheSettings } from './cache/settings';

/** Does the tasks that runs put on a queue. */
export function startQueueWorker(settings: Omit<WorkerSettings<CacheSettings>, 'jobs'>): QueueWorker {
  return startWorker({ ...settings, jobs: import.meta.resolve('#worker') });
}
