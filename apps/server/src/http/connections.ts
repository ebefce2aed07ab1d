import { ServerResponse, type IncomingMessage, type Server } from 'node:http';
import type { Socket } from 'node:net';
import type { Limits } from '../limits';
import type { Admission } from './admission';

const SWEEP_MS = 50;

/** Keeps the open connections, and the requests that are lined up on them, within their limits. */
export class Connections {
  /** Each one's unfinished responses, oldest first. The one that made a request last comes last. */
  private readonly open = new Map<Socket, Map<ServerResponse, AbortController>>();
  private pipelined = 0;

  constructor(
    private readonly admission: Admission,
    private readonly limits: Limits,
  ) {}

  /** For the server to make its responses with. Its `request` event would miss those that Node answers by itself. */
  get responseClass(): typeof ServerResponse {
    const track = this.track.bind(this);
    return class<Request extends IncomingMessage> extends ServerResponse<Request> {
      constructor(...args: [Request]) {
        super(...args);
        track(this);
      }
    };
  }

  watch(server: Server): void {
    server.on('connection', (socket) => {
      const { spareConnections, workers, maxWaiting } = this.limits;
      for (const oldest of this.open.keys()) {
        if (this.open.size < spareConnections + workers + maxWaiting) break;
        if (!this.admission.serves(oldest)) this.cut(oldest);
      }
      this.open.set(socket, new Map());
      socket.once('close', () => this.cut(socket));
    });
  }

  /** Aborted once the response has been sent, or can no longer be. Node does not tell that of a pipelined one. */
  endOf(response: ServerResponse): AbortSignal {
    return this.open.get(response.req.socket)?.get(response)?.signal ?? AbortSignal.abort();
  }

  /** Until `closed`, cuts every connection that has no request to be answered, and when time is up, all. */
  async closeDown(closed: PromiseLike<unknown>): Promise<void> {
    const deadline = performance.now() + this.limits.patienceMs;
    const timer = setInterval(() => {
      const isLate = performance.now() > deadline;
      for (const socket of this.open.keys()) if (isLate || !this.admission.serves(socket)) this.cut(socket);
    }, SWEEP_MS);
    try {
      await closed;
    } finally {
      clearInterval(timer);
    }
  }

  private track(response: ServerResponse): void {
    const { socket } = response.req;
    const responses = this.open.get(socket);
    if (!responses) return;
    if (responses.size > 0 && this.pipelined >= this.limits.maxPipelined) return this.cut(socket);
    if (responses.size > 0) this.pipelined++;
    this.open.delete(socket);
    this.open.set(socket, responses.set(response, new AbortController()));
    response.once('close', () => this.forget(responses, response));
  }

  private forget(responses: Map<ServerResponse, AbortController>, response: ServerResponse): void {
    // A reason spares the making of an error.
    responses.get(response)?.abort('over');
    if (responses.delete(response) && responses.size > 0) this.pipelined--;
  }

  private cut(socket: Socket): void {
    const responses = this.open.get(socket);
    this.open.delete(socket);
    socket.destroy();
    responses?.forEach((_, response) => this.forget(responses, response));
  }
}
