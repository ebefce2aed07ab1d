import { InputError } from '@depthcut/core';
import { Queue, QueueEvents, type JobsOptions } from 'bullmq';
import type { Redis } from 'ioredis';
import { parseAddress } from './address';
import { leaseKey, QUEUE_NAME, type Reply, type TaskMessage } from './protocol';
import { connectRedis, reasonOf } from './redis';
import { countSlots } from './roster';

/** `lost`: Redis knows nothing of the task, as after a restart. `crash`: it took down its worker on every attempt. */
export type TaskEnd = Reply | { readonly lost: true } | { readonly crash: string };

const GREETING_TIMEOUT_MS = 6000;
const LEASE_MS = 5000;
/** A finished task stays a while, in case the news of it went missing. */
const KEPT = { count: 1000, age: 600 };
const TASK_OPTIONS: JobsOptions = { attempts: 3, removeOnComplete: KEPT, removeOnFail: KEPT, stackTraceLimit: 0 };

const ignore = (): void => undefined;

/** A command's end of the BullMQ queue. While Redis is away, its calls wait. */
export class TaskQueue {
  private readonly queue: Queue<TaskMessage, Reply>;
  private readonly events: QueueEvents;

  private constructor(
    private readonly redis: Redis,
    onEnd: (id: string, end: TaskEnd) => void,
  ) {
    this.queue = new Queue<TaskMessage, Reply>(QUEUE_NAME, { connection: redis }).on('error', ignore);
    this.events = new QueueEvents(QUEUE_NAME, { connection: redis, autorun: false })
      .on('error', ignore)
      .on('completed', ({ jobId, returnvalue }) => onEnd(jobId, returnvalue as Reply))
      .on('failed', ({ jobId, failedReason }) => onEnd(jobId, { crash: failedReason }));
    // It would stop at naming its connection, which nothing here needs and which Redis 6 counts as dangerous.
    this.events.getBackend().setName = () => Promise.resolve();
    this.events.run().catch(ignore);
  }

  /** `onEnd` hears of the tasks of all commands, and may miss some: see `endOf`. */
  static async connect(url: string, onEnd: (id: string, end: TaskEnd) => void): Promise<TaskQueue> {
    const address = parseAddress(url);
    let refuse: (error: Error) => void = ignore;
    const redis = connectRedis(address, (error) => refuse(error));
    try {
      await new Promise((resolve, reject) => {
        refuse = reject;
        redis.once('ready', resolve);
        setTimeout(reject, GREETING_TIMEOUT_MS, new Error('it does not answer')).unref();
      });
      await redis.ping();
    } catch (error) {
      redis.disconnect();
      throw new InputError(`Redis cannot be reached at ${address.name} (${reasonOf(error)}).`);
    }
    return new TaskQueue(redis, onEnd);
  }

  /** Adding the same id again does nothing. */
  async add(id: string, message: TaskMessage): Promise<void> {
    await this.queue.add('task', message, { ...TASK_OPTIONS, jobId: id });
  }

  /** Undefined while the task waits or runs. */
  async endOf(id: string): Promise<TaskEnd | undefined> {
    const job = await this.queue.getJob(id);
    if (!job) return { lost: true };
    return job.finishedOn ? (job.returnvalue ?? { crash: job.failedReason }) : undefined;
  }

  /** Workers pass over the tasks of a run that does not keep calling this. */
  async renewLease(run: string): Promise<void> {
    await this.redis.set(leaseKey(run), 1, 'PX', LEASE_MS);
  }

  /** How many tasks all workers together can run at once. It waits until their results can be heard. */
  async countSlots(): Promise<number> {
    await this.events.waitUntilReady();
    return countSlots(this.redis);
  }

  /** Takes back a run's tasks. */
  async withdraw(run: string, ids: readonly string[]): Promise<void> {
    await Promise.all([this.redis.del(leaseKey(run)), ...ids.map((id) => this.queue.remove(id))]);
  }

  /** Waits for no answer from Redis. */
  close(): void {
    this.events.close().catch(ignore);
    this.queue.close().catch(ignore);
    this.redis.disconnect();
  }
}
