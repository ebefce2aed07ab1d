import { userCacheFolder, type CacheSettings, type RunSettings } from '@depthcut/runner/internal';
import type { ExecutionOptions } from '../program/execution-options';

export function cacheSettings({ cache, cacheSize = 0 }: ExecutionOptions): CacheSettings | undefined {
  return cache ? { folder: userCacheFolder(), maxBytes: cacheSize * 2 ** 20 } : undefined;
}

/** Where a command's frames are computed, and what is kept of them. */
export function execution(options: ExecutionOptions): Omit<RunSettings, 'observer'> {
  const { workers, queue, queueWait = 0 } = options;
  const cache = cacheSettings(options);
  return {
    workers,
    ...(cache && { cache }),
    queue: queue === undefined ? undefined : { url: queue, waitSeconds: queueWait },
  };
}
