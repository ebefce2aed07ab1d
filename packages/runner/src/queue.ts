import type { Observer } from '@depthcut/engine/internal';
import { defaultHost } from '@depthcut/presets';
import { startWorker, type QueueWorker, type WorkerSettings } from '@depthcut/queue/internal';
import type { CacheSettings } from './cache/settings';
import { fitWorkers, WORKER_MEMORY, workersRoom } from './execution/fit-workers';

interface Settings extends Pick<WorkerSettings<CacheSettings>, 'url' | 'cache' | 'log'>, Pick<Observer, 'download'> {
  /** Tasks at a time; by default one a core, as far as the memory goes. */
  readonly workers?: number;
}

/** Does the tasks that runs put on a queue. */
export function startQueueWorker({ workers, download, ...settings }: Settings): QueueWorker {
  return startWorker({
    ...settings,
    jobs: import.meta.resolve('#worker'),
    workers: workers ?? fitWorkers(0),
    memory: { room: workers ? Infinity : workersRoom(), each: WORKER_MEMORY },
    fetch: async (asset) =>
      (await defaultHost.get('assets')).fetch?.(asset, { progress: download?.bind(undefined, asset.address) }),
  });
}
