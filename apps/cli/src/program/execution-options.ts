import { Option } from 'commander';
import { count, option, type CommonOptions } from './options';

export interface ExecutionOptions extends CommonOptions {
  readonly cache?: boolean;
  /** MiB. */
  readonly cacheSize?: number;
  readonly queue?: string;
  /** Seconds. */
  readonly queueWait?: number;
}

function cacheOptions(): Option[] {
  return [
    new Option('--no-cache', 'compute everything afresh, and keep none of it').env('DEPTHCUT_NO_CACHE'),
    count('--cache-size <mib>', 'the most that the cache may hold', 0).default(4096).env('DEPTHCUT_CACHE_SIZE'),
  ];
}

/** For the commands that pass over frames. */
export function executionOptions(): Option[] {
  return [
    option.workers(),
    ...cacheOptions(),
    new Option('--queue <url>', 'send the frames to the workers at redis://HOST:PORT, in place of threads'),
    count('--queue-wait <seconds>', 'give up after this long with no worker or no Redis', 1).default(20),
  ];
}

export function workerOptions(): Option[] {
  return [
    new Option('--queue <url>', 'the Redis server, as redis://HOST:PORT').env('DEPTHCUT_QUEUE').makeOptionMandatory(),
    count('--workers <n>', 'frames at a time (default: one a core, as far as the memory goes)', 1),
    ...cacheOptions(),
  ];
}
