import type { FastifyReply, FastifyRequest } from 'fastify';
import type { Threads } from '../work/threads';
import { HttpError } from './errors';

const RETRY_AFTER_SECONDS = '1';

export interface Limits {
  readonly maxWaiting: number;
  readonly maxBodyBytes: number;
}

/** Decides from a request's headers whether there is room for it, so that no refused body is ever held. */
export class Admission {
  /** Those let in whose bodies are still on their way. */
  private readonly arriving = new Set<FastifyRequest>();

  constructor(
    private readonly threads: Threads,
    private readonly limits: Limits,
  ) {}

  /** Let in, and not yet on a thread. */
  get waiting(): number {
    return this.arriving.size + this.threads.waiting;
  }

  /** Returns the refusal, if there is one. */
  admit(request: FastifyRequest, reply: FastifyReply): HttpError | undefined {
    const { maxWaiting, maxBodyBytes } = this.limits;
    if (Number(request.headers['content-length']) > maxBodyBytes) {
      return new HttpError(413, `The request is larger than the limit of ${maxBodyBytes} bytes.`);
    }
    if (this.waiting + this.threads.busy >= this.threads.count + maxWaiting) {
      return new HttpError(503, 'The service is busy. Try again.', { 'retry-after': RETRY_AFTER_SECONDS });
    }
    this.arriving.add(request);
    reply.raw.once('close', () => this.handOver(request));
    return undefined;
  }

  /** From here on, the threads count the request. */
  handOver(request: FastifyRequest): void {
    this.arriving.delete(request);
  }
}
