import { hostname } from 'node:os';
import { messageOf, type PinnedAsset } from '@depthcut/core/internal';
import { Worker, type WorkerOptions } from 'bullmq';
import { parseAddress } from './address';
import { leaseKey, QUEUE_NAME, type Reply, type TaskMessage } from './protocol';
import { connectRedis, reasonOf } from './redis';
import { stayOnRoster } from './roster';
import { Slots, type SlotMemory } from './slots';

export interface WorkerSettings<Cache = unknown> {
  readonly url: string;
  /** The most tasks at a time. */
  readonly workers: number;
  readonly memory: SlotMemory;
  /** Gets an asset onto this machine. */
  readonly fetch: (asset: PinnedAsset) => Promise<unknown>;
  /** The address of the module that opens jobs, and what it is handed for a cache. */
  readonly jobs: string;
  readonly cache?: Cache;
  /** Hears when Redis comes and goes, and of tasks that went wrong here. */
  readonly log?: (line: string) => void;
}

export interface QueueWorker {
  /** Takes no more tasks, and finishes those in hand. Returns how many tasks it has done. */
  close(): Promise<number>;
}

/** This process only talks to Redis, so it renews its locks on time, and they can be short. */
const TIMING: Partial<WorkerOptions> = {
  lockDuration: 5000,
  stalledInterval: 1500,
  maxStalledCount: 3,
  runRetryDelay: 1000,
};

/** Does the tasks that commands put on the queue. It waits for Redis for as long as it takes. */
export function startWorker(settings: WorkerSettings): QueueWorker {
  const { url, workers, memory, fetch, jobs, cache, log } = settings;
  const address = parseAddress(url);
  const redis = connectRedis(address, (error) =>
    sayOnce(`Redis cannot be reached at ${address.name} (${reasonOf(error)}). Trying on.`),
  );
  const slots = new Slots(workers, memory);
  let done = 0;

  async function work({ data: message }: { data: TaskMessage }): Promise<Reply> {
    if (!(await redis.exists(leaseKey(message.run)))) return { lapsed: true };
    const order = { ...message, jobs, cache: message.reuse ? cache : undefined };
    const reply = (await fetchFor(message)) ?? (await slots.run(order));
    if ('refusal' in reply) sayOnce(reply.refusal);
    else done++;
    return reply;
  }

  /** Downloads happen here, where they can be watched. A path is the slot's to read, from its command's folder. */
  async function fetchFor({ needs }: TaskMessage): Promise<Reply | undefined> {
    try {
      for (const asset of needs?.assets ?? []) if (/^https?:/.test(asset.address)) await fetch(asset);
      return undefined;
    } catch (error) {
      return { refusal: `The worker on ${hostname()} cannot do this job. ${messageOf(error)}` };
    }
  }

  let lastLine: string | undefined;
  function sayOnce(line: string): void {
    if (line !== lastLine) log?.(line);
    lastLine = line;
  }

  const leaveRoster = stayOnRoster(redis, workers, (error) =>
    sayOnce(`Redis at ${address.name} refuses work (${reasonOf(error)}).`),
  );
  let worker: Worker<TaskMessage, Reply> | undefined;
  redis.on('ready', () => {
    worker ??= new Worker(QUEUE_NAME, work, { ...TIMING, connection: redis, concurrency: workers })
      .on('failed', (job, error) => sayOnce(`${job?.data.task.frame?.color}: ${error.message}`))
      // The loss of Redis is told above. The command sends again whatever that costs.
      .on('error', () => undefined);
    sayOnce(`Taking tasks from ${address.name}, ${workers} at a time.`);
  });

  return {
    async close() {
      await worker?.close(redis.status !== 'ready');
      leaveRoster();
      slots.close();
      redis.disconnect();
      return done;
    },
  };
}
