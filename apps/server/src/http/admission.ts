import type { Socket } from 'node:net';
import type { FastifyRequest } from 'fastify';
import type { Limits } from '../limits';
import type { Threads } from '../work/threads';
import { busyError, sizeError, type HttpError } from './errors';
import { Place } from './place';

/** Decides from a request's headers whether there is room for it, so that no refused body is ever held. */
export class Admission {
  isClosing = false;
  private readonly places = new Map<FastifyRequest, Place>();
  private refusedAt = -Infinity;

  constructor(
    private readonly threads: Threads,
    private readonly limits: Limits,
  ) {}

  /** Let in, and not yet on a thread. */
  get waiting(): number {
    return [...this.places.values()].filter(({ isHandled }) => !isHandled).length + this.threads.waiting;
  }

  /** Returns the refusal, if there is one. */
  admit(request: FastifyRequest, gone: AbortSignal): HttpError | undefined {
    const { workers, maxWaiting, maxBodyBytes, patienceMs } = this.limits;
    if (Number(request.headers['content-length']) > maxBodyBytes) return sizeError(maxBodyBytes);
    if (gone.aborted || this.places.size >= workers + maxWaiting) {
      this.refusedAt = performance.now();
      return busyError();
    }
    const place = new Place(request.socket, gone, this.limits, () => this.isShort());
    this.places.set(request, place);
    // It may arrive in time, and then be stuck for ever behind an answer that its caller does not read.
    const timer = setTimeout(() => place.isHandled || place.socket.destroy(), 2 * patienceMs);
    gone.addEventListener('abort', () => {
      clearTimeout(timer);
      if (!place.isHandled) this.release(request);
    });
    return undefined;
  }

  /** Undefined if its caller has gone. */
  placeOf(request: FastifyRequest): Place | undefined {
    return this.places.get(request);
  }

  /** The request keeps its place until `work` ends, even if its caller goes, since its frame may be on a thread. */
  async handle(request: FastifyRequest, work: (place: Place) => Promise<void>): Promise<void> {
    const place = this.placeOf(request);
    if (!place) return;
    place.isHandled = true;
    await work(place).finally(() => this.release(request));
  }

  serves(socket: Socket): boolean {
    return [...this.places.values()].some((place) => place.socket === socket);
  }

  private release(request: FastifyRequest): void {
    this.places.get(request)?.keep([]);
    this.places.delete(request);
  }

  /** Whether anyone would gain from a stalled caller's place. */
  private isShort(): boolean {
    return this.isClosing || this.threads.waiting > 0 || performance.now() - this.refusedAt < this.limits.stallMs;
  }
}
