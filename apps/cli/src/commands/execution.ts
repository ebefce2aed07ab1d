import { userCacheFolder } from '@depthcut/io/internal/node';
import type { RunSettings } from '@depthcut/runner/internal';
import type { ExecutionOptions } from '../program/execution-options';

/** Every key is there, so that each replaces the option of its name. */
type Execution = { [Key in 'workers' | 'cache' | 'queue']: RunSettings[Key] };

/** Where a command's frames are computed, and what is kept of them. */
export function execution(options: ExecutionOptions): Execution {
  const { workers, cache, cacheSize = 0, queue, queueWait = 0 } = options;
  return {
    workers,
    cache: cache ? { folder: userCacheFolder(), maxBytes: cacheSize * 2 ** 20 } : undefined,
    queue: queue === undefined ? undefined : { url: queue, waitSeconds: queueWait },
  };
}
