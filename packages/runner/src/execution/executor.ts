import { ConfigError, type Host, type PluginFactory } from '@depthcut/core';
import type { Executor, Job, Observer, Workplace } from '@depthcut/engine/internal';
import type { FrameReader } from '@depthcut/io/internal';
import { fileReader } from '@depthcut/io/internal/node';
import type { CacheSettings } from '../cache/settings';
import { fitWorkers } from './fit-workers';
import { tidily } from './garbage';
import { codeOf } from './job-code';
import { jobHost, openJob } from './open-job';
import { ThreadPool } from './thread-pool';

export interface RunSettings {
  /** Worker threads; by default one a core, as far as the memory goes. */
  readonly workers?: number;
  /** Without one, nothing is reused and nothing is kept. Workers on a queue use a folder and a cap of their own. */
  readonly cache?: CacheSettings;
  /** Sends the tasks to `depthcut worker`s in place of threads. It takes `@depthcut/queue`. */
  readonly queue?: { readonly url: string; readonly waitSeconds: number };
  readonly observer?: Observer;
  /** The MiB that the calling thread will gather, which the default number of workers leaves room for. */
  readonly reserved?: number;
}

/** What a run may hold that lives on the calling thread alone. */
interface Belongings {
  readonly dataset?: FrameReader;
  readonly plugins?: readonly PluginFactory[];
  readonly host?: Host;
}

/** Results are taken in order, so some must be able to wait behind a slow frame while the threads go on. */
const TASKS_PER_THREAD = 4;
/** For a thread that only takes results. One that computes collects before every task. */
const RESULTS_PER_COLLECTION = 16;

/** One worker, or a job of one task, uses the calling thread and starts none. */
function onThreads({ workers: given, cache, reserved }: RunSettings, host = jobHost(cache)): Executor {
  if (given !== undefined && !(Number.isInteger(given) && given >= 1))
    throw new ConfigError(`workers must be a whole number from 1 up, not ${given}.`);
  const workersFor = (job?: Job): number => given ?? fitWorkers(job?.needs?.memory ?? 0, { besides: reserved });
  const pool = new ThreadPool(cache);
  let workers = workersFor();
  return {
    get capacity() {
      return workers === 1 ? 1 : TASKS_PER_THREAD * workers;
    },
    open(job, taskCount) {
      workers = workersFor(job);
      if (workers > 1 && taskCount > 1) return tidily(pool.open(job, workers), RESULTS_PER_COLLECTION);
      if (workers === 1) void pool.close();
      return openJob(job, cache, host);
    },
    close: () => pool.close(),
  };
}

export async function createExecutor(settings: RunSettings = {}, host?: Host): Promise<Executor> {
  const { queue, cache, observer } = settings;
  if (!queue) return onThreads(settings, host);
  const { QueueExecutor } = await import('@depthcut/queue/internal').catch((cause: unknown) => {
    throw new ConfigError('A queue needs the package @depthcut/queue. Install it.', { cause });
  });
  const executor = await QueueExecutor.connect(queue, { reuse: cache !== undefined, codeOf, observer });
  return {
    get capacity() {
      return executor.capacity;
    },
    open: (job) => tidily(executor.open(job), RESULTS_PER_COLLECTION),
    close: () => executor.close(),
  };
}

/** Frames that are not files, plugin functions and a host of one's own keep all the work on the calling thread. */
export async function withWorkplace<Value>(
  settings: RunSettings & Belongings,
  work: (place: Workplace) => Promise<Value>,
): Promise<Value> {
  const { dataset = fileReader, plugins = [], cache, queue, observer } = settings;
  const canTravel =
    dataset.readFrame === fileReader.readFrame &&
    dataset.readLabels === fileReader.readLabels &&
    plugins.every(({ address }) => address) &&
    !settings.host;
  if (queue && !canTravel) throw new ConfigError('A queue takes a dataset folder, and plugins that a config names.');
  const host = jobHost(cache, dataset, settings.host);
  const executor = await createExecutor(canTravel ? settings : { ...settings, workers: 1 }, host);
  const nearby = queue && onThreads(settings, host);
  try {
    return await work({ host, executor, nearby, observer });
  } finally {
    await Promise.all([executor.close(), nearby?.close()]);
  }
}
