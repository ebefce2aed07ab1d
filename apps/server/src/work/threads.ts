import { sumOf } from '@depthcut/core/internal';
import { dropFrameGarbage } from '@depthcut/runner/internal';
import type { Limits } from '../limits';
import { Lane } from './lane';
import type { Answer, Order, ThreadSetup } from './order';

/** Of the garbage that requests leave on the listening thread. */
const ORDERS_PER_COLLECTION = 8;

/**
 * The computing threads. A thread never gives back what its largest frame took, so large frames have a lane of their own.
 * A frame's size shows only as it is decoded: the ordinary lane reads that far, and hands a large one on.
 */
export class Threads {
  private readonly ordinary: Lane;
  private readonly large?: Lane;
  private orders = 0;
  private isClosed = false;

  constructor(
    setup: Pick<ThreadSetup, 'models' | 'camera'>,
    private readonly limits: Limits,
  ) {
    this.ordinary = new Lane(limits.workers, { ...setup, staysWarm: true, maxPixels: limits.largePixels });
    if (limits.largeWorkers > 0) this.large = new Lane(limits.largeWorkers, { ...setup, staysWarm: false });
  }

  get count(): number {
    return this.ordinary.count;
  }

  get busy(): number {
    return this.ordinary.line.activeCount;
  }

  get busyWithLarge(): number {
    return this.large?.line.activeCount ?? 0;
  }

  get waiting(): number {
    return this.ordinary.line.pendingCount + (this.large?.line.pendingCount ?? 0);
  }

  ready(): Promise<void> {
    return this.ordinary.ready();
  }

  /**
   * Hands the answer to `deliver`, unless the caller has gone by the time that its turn comes. That is `tooLarge` only if
   * there is no lane for large frames, or no room in its line.
   */
  async run(order: Order, gone: AbortSignal, deliver: (answer: Answer) => Promise<void>): Promise<void> {
    if (++this.orders % ORDERS_PER_COLLECTION === 0) dropFrameGarbage();
    await this.runOn(this.ordinary, order, gone, (answer) => {
      const { large, limits } = this;
      const hasRoom = large && large.line.activeCount + large.line.pendingCount < large.count + limits.maxWaiting;
      return 'tooLarge' in answer && hasRoom ? this.runOn(large, order, gone, deliver) : deliver(answer);
    });
  }

  async close(): Promise<void> {
    this.isClosed = true;
    await Promise.all([this.ordinary.close(), this.large?.close()]);
  }

  private async runOn(
    lane: Lane,
    order: Order,
    gone: AbortSignal,
    deliver: (answer: Answer) => Promise<void>,
  ): Promise<void> {
    const endTurn = await lane.takeTurn();
    try {
      if (gone.aborted) return;
      const answer = await lane.compute(order);
      const size = 'pieces' in answer ? sumOf(answer.pieces, ({ bytes }) => bytes.length) : 0;
      // A request's place has room for this much. A larger answer counts as its thread's, until it has been read.
      if (size <= this.limits.maxBodyBytes) endTurn();
      await deliver(answer);
    } catch (error) {
      // Closing fails the orders on the threads, whose callers have been cut off by then.
      if (!this.isClosed) throw error;
    } finally {
      endTurn();
    }
  }
}
