import { SHARE_ENV } from 'node:worker_threads';
import { dropFrameGarbage } from '@depthcut/runner';
import pLimit, { type LimitFunction } from 'p-limit';
import { Piscina } from 'piscina';
import type { Answer, Order, ThreadSetup } from './order';

/** Of the garbage that requests leave on the listening thread. */
const ORDERS_PER_COLLECTION = 8;

/** The computing threads, and the line before them. */
export class Threads {
  private readonly piscina: Piscina<Order | undefined, Answer | undefined>;
  private readonly line: LimitFunction;
  private orders = 0;

  constructor(
    readonly count: number,
    workerData: ThreadSetup,
  ) {
    const filename = import.meta.resolve('#thread');
    this.piscina = new Piscina({
      filename,
      workerData,
      minThreads: count,
      maxThreads: count,
      recordTiming: false,
      // As in the runner's threads, for plugins with native code.
      env: SHARE_ENV,
    });
    // A thread that dies fails its request, and is replaced.
    this.piscina.on('error', () => undefined);
    this.line = pLimit(count);
  }

  get busy(): number {
    return this.line.activeCount;
  }

  get waiting(): number {
    return this.line.pendingCount;
  }

  async ready(): Promise<void> {
    await Promise.all(Array.from({ length: this.count }, () => this.piscina.run(undefined)));
  }

  /** Undefined, with nothing computed, if the order is no longer wanted when its turn comes. */
  run(order: Order, isWanted: () => boolean): Promise<Answer | undefined> {
    if (++this.orders % ORDERS_PER_COLLECTION === 0) dropFrameGarbage();
    return this.line(() => (isWanted() ? this.piscina.run(order) : undefined));
  }

  close(): Promise<void> {
    return this.piscina.destroy();
  }
}
