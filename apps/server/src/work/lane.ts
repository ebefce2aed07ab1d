import { SHARE_ENV } from 'node:worker_threads';
import pLimit, { type LimitFunction } from 'p-limit';
import { Piscina } from 'piscina';
import type { Answer, Order, ThreadSetup } from './order';

/** Threads that need not stay warm end after this long, which gives their memory back. */
const IDLE_MS = 20_000;

/** Some computing threads, and the line before them. */
export class Lane {
  readonly line: LimitFunction;
  private readonly piscina: Piscina<Order | undefined, Answer>;

  constructor(
    readonly count: number,
    workerData: ThreadSetup,
  ) {
    this.piscina = new Piscina({
      filename: import.meta.resolve('#thread'),
      workerData,
      minThreads: workerData.staysWarm ? count : 0,
      maxThreads: count,
      idleTimeout: IDLE_MS,
      recordTiming: false,
      // As in the runner's threads, for plugins with native code.
      env: SHARE_ENV,
    });
    // A thread that dies fails its request, and is replaced.
    this.piscina.on('error', () => undefined);
    this.line = pLimit(count);
  }

  async ready(): Promise<void> {
    await Promise.all(Array.from({ length: this.count }, () => this.piscina.run(undefined)));
  }

  /** Waits in the line. The turn lasts until the function that it gives is called. */
  takeTurn(): Promise<() => void> {
    return new Promise((resolve) => void this.line(() => new Promise<void>((endTurn) => resolve(endTurn))));
  }

  compute(order: Order): Promise<Answer> {
    return this.piscina.run(order);
  }

  close(): Promise<void> {
    return this.piscina.destroy();
  }
}
