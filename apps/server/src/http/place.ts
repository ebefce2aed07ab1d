import type { Socket } from 'node:net';
import { discard } from '../discard';
import type { Limits } from '../limits';
import { HttpError } from './errors';

const CHECKS_PER_STALL = 5;

/** One request's share of the memory, from its headers to the last byte of its answer: first its form, then its answer. */
export class Place {
  /** Until it is, the place is given up as soon as the caller has gone or has been refused. */
  isHandled = false;
  private kept: Uint8Array[] = [];

  constructor(
    readonly socket: Socket,
    /** Aborted once nothing more can be sent to the caller. */
    readonly gone: AbortSignal,
    private readonly limits: Limits,
    private readonly isInTheWay: () => boolean,
  ) {}

  /** Holds these arrays, and frees those that it held before. */
  keep(arrays: Uint8Array[]): void {
    discard(this.kept);
    this.kept = arrays;
  }

  /** Runs an exchange with the caller, which calls `moved` whenever bytes have. Rejects if the caller stalls or goes. */
  async attend(exchange: (moved: () => void) => Promise<unknown>): Promise<void> {
    const { patienceMs, stallMs } = this.limits;
    const step = stallMs / CHECKS_PER_STALL;
    // Counted in checks, not by the clock, which also runs while this thread is too busy to read.
    let stalled = 0;
    let giveUp!: () => void;
    const timer = setInterval(() => (stalled += step) > (this.isInTheWay() ? stallMs : patienceMs) && giveUp(), step);
    try {
      await new Promise((resolve, reject) => {
        giveUp = () => reject(new HttpError(408, 'The request stopped arriving.'));
        if (this.gone.aborted) return giveUp();
        this.gone.addEventListener('abort', giveUp);
        exchange(() => (stalled = 0)).then(resolve, reject);
      });
    } finally {
      clearInterval(timer);
    }
  }
}
