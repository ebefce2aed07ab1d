import { userCacheFolder } from '@depthcut/io/internal/node';
import type { RunSettings } from '@depthcut/runner/internal';
import type { ExecutionOptions } from '../program/execution-options';

/** Where a command's frames are computed, and what is kept of them. */
export function execution(options: ExecutionOptions): Record<'workers' | 'cache' | 'queue', unknown> & RunSettings {
  const { workers, cache, cacheSize = 0, queue, queueWait = 0 } = options;
  return {
    workers,
    cache: cache ? { folder: userCacheFolder(), maxBytes: cacheSize * 2 ** 20 } : undefined,
    queue: queue === undefined ? undefined : { url: queue, waitSeconds: queueWait },
  };
}
