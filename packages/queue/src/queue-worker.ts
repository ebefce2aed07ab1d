import { availableParallelism } from 'node:os';
import { Worker, type WorkerOptions } from 'bullmq';
import { parseAddress } from './address';
import { leaseKey, QUEUE_NAME, type Reply, type TaskMessage } from './protocol';
import { connectRedis, reasonOf } from './redis';
import { stayOnRoster } from './roster';
import { Slots } from './slots';

export interface WorkerSettings<Cache = unknown> {
  readonly url: string;
  /** Tasks at a time; by default one a core. */
  readonly workers?: number;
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
  const { url, workers = availableParallelism(), jobs, cache, log } = settings;
  const address = parseAddress(url);
  const redis = connectRedis(address, (error) =>
    sayOnce(`Redis cannot be reached at ${address.name} (${reasonOf(error)}). Trying on.`),
  );
  const slots = new Slots(workers);
  let done = 0;

  async function work({ data: message }: { data: TaskMessage }): Promise<Reply> {
    if (!(await redis.exists(leaseKey(message.run)))) return { lapsed: true };
    const reply = await slots.run({ ...message, jobs, cache: message.reuse ? cache : undefined });
    if ('refusal' in reply) sayOnce(reply.refusal);
    else done++;
    return reply;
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
