import { userCacheFolder, type CacheSettings, type ExecutorSettings } from '@depthcut/runner';
import type { ExecutionOptions } from '../program/execution-options';

export function cacheSettings({ cache, cacheSize = 0 }: ExecutionOptions): CacheSettings | undefined {
  return cache ? { folder: userCacheFolder(), maxBytes: cacheSize * 2 ** 20 } : undefined;
}

/** Where a command's frames are computed, and what is kept of them. */
export function execution(options: ExecutionOptions): ExecutorSettings {
  const { workers, queue, queueWait = 0 } = options;
  return {
    workers,
    cache: cacheSettings(options),
    queue: queue === undefined ? undefined : { url: queue, waitSeconds: queueWait },
  };
}
