import { randomUUID } from 'node:crypto';
import { setTimeout as delay } from 'node:timers/promises';
import { ConfigError, InputError } from '@depthcut/core';
import {
  toFailure,
  type Executor,
  type Job,
  type Observer,
  type Outcome,
  type RunTask,
} from '@depthcut/engine/internal';
import { parseAddress } from './address';
import type { JobCode, QueueSettings, TaskMessage } from './protocol';
import { reasonOf } from './redis';
import { Spool } from './spool';
import { TaskQueue, type TaskEnd } from './task-queue';

const CHECK_EVERY_MS = 1000;
/** Checks in a row that find no worker or no Redis, before that is said. */
const CHECKS_BEFORE_WARNING = 2;
const TASKS_PER_SLOT = 8;

interface ExecutorSettings {
  /** Whether the workers may use their caches. */
  readonly reuse: boolean;
  readonly observer?: Observer;
  codeOf(job: Job): JobCode;
}

interface Pending {
  readonly message: TaskMessage;
  resolve(outcome: Outcome): void;
  reject(error: unknown): void;
}

/**
 * Runs tasks on the workers of a queue. It holds each task until its one outcome is in, and checks on them every second.
 * So Redis may forget everything, and a task may run twice, with no frame lost or counted twice.
 */
export class QueueExecutor implements Executor {
  private readonly run = randomUUID();
  private readonly spool = new Spool(process.cwd(), this.run);
  /** By their ids on the queue. */
  private readonly pending = new Map<string, Pending>();
  private readonly address: string;
  private queue!: TaskQueue;
  private timer?: NodeJS.Timeout;
  private sent = 0;
  private slots = 0;
  private isChecking = false;
  /** What the last call that Redis refused was told. */
  private redisError?: unknown;
  /** Counted in checks, not by the clock, which also runs while a fit holds this thread. */
  private fruitlessChecks = 0;

  private constructor(
    private readonly queueSettings: QueueSettings,
    private readonly settings: ExecutorSettings,
  ) {
    this.address = parseAddress(queueSettings.url).name;
  }

  static async connect(queueSettings: QueueSettings, settings: ExecutorSettings): Promise<QueueExecutor> {
    const executor = new QueueExecutor(queueSettings, settings);
    executor.queue = await TaskQueue.connect(queueSettings.url, (id, end) => executor.finish(id, end));
    // The first check tells how many tasks to hand out.
    await briefly(executor.startCheck());
    executor.timer = setInterval(() => executor.watchOrGiveUp(), CHECK_EVERY_MS);
    return executor;
  }

  get capacity(): number {
    return TASKS_PER_SLOT * Math.max(1, this.slots);
  }

  open<Of extends Job>(job: Of): RunTask<Of> {
    this.spool.hold();
    this.spool.removeAbandoned();
    void this.inBackground(this.queue.renewLease(this.run));
    const shared = {
      run: this.run,
      folder: process.cwd(),
      job: this.spool.write(job),
      code: this.settings.codeOf(job),
      needs: job.needs,
      reuse: this.settings.reuse,
    };
    return (task) => new Promise((resolve, reject) => this.send({ message: { ...shared, task }, resolve, reject }));
  }

  async close(): Promise<void> {
    clearInterval(this.timer);
    const ids = [...this.pending.keys()];
    this.pending.clear();
    await briefly(this.inBackground(this.queue.withdraw(this.run, ids)));
    this.queue.close();
    this.spool.remove();
  }

  private send(task: Pending): void {
    const id = `${this.run}-${++this.sent}`;
    this.pending.set(id, task);
    // If this fails, the next check finds the task lost.
    void this.inBackground(this.queue.add(id, task.message));
  }

  private finish(id: string, end: TaskEnd): void {
    const task = this.pending.get(id);
    if (!task) return;
    this.pending.delete(id);
    if ('lost' in end || 'lapsed' in end) return this.send(task);
    this.fruitlessChecks = 0;
    try {
      if ('refusal' in end) task.reject(new ConfigError(end.refusal));
      else if ('crash' in end) task.resolve({ failure: toFailure(end.crash, task.message.task.frame) });
      else task.resolve(this.spool.unpack(end) as Outcome);
    } catch (error) {
      task.resolve({ failure: toFailure(error, task.message.task.frame) });
    }
  }

  private async check(): Promise<void> {
    const ids = [...this.pending.keys()];
    await this.queue.renewLease(this.run);
    this.slots = await this.queue.countSlots();
    this.redisError = undefined;
    if (this.slots > 0) this.fruitlessChecks = 0;
    const ends = await Promise.all(ids.map((id) => this.queue.endOf(id)));
    ends.forEach((end, index) => end && this.finish(ids[index], end));
  }

  private watch(): void {
    if (this.pending.size === 0) return;
    const checks = ++this.fruitlessChecks;
    if (checks === CHECKS_BEFORE_WARNING) {
      this.settings.observer?.warn?.(`${this.trouble()} Waiting up to ${this.queueSettings.waitSeconds} s.`);
    }
    if (checks > Math.max(1, (1000 * this.queueSettings.waitSeconds) / CHECK_EVERY_MS)) {
      throw new InputError(this.trouble());
    }
    this.spool.hold();
    if (!this.isChecking) void this.startCheck();
  }

  private watchOrGiveUp(): void {
    try {
      this.watch();
    } catch (error) {
      for (const task of this.pending.values()) task.reject(error);
    }
  }

  private startCheck(): Promise<void> {
    this.isChecking = true;
    return this.inBackground(this.check().finally(() => (this.isChecking = false)));
  }

  private trouble(): string {
    if (this.redisError) return `Redis at ${this.address} refuses work (${reasonOf(this.redisError)}).`;
    if (this.isChecking) return `Redis at ${this.address} does not answer.`;
    return `No worker is listening at ${this.address}. Start one with "depthcut worker --queue ${this.address}".`;
  }

  private inBackground(call: Promise<void>): Promise<void> {
    return call.catch((error: unknown) => void (this.redisError = error));
  }
}

/** While Redis is away, a call to it never ends. */
function briefly(call: Promise<void>): Promise<void> {
  return Promise.race([call, delay(CHECK_EVERY_MS, undefined, { ref: false })]);
}
