import { once } from 'node:events';
import { connect, type Socket } from 'node:net';
import { setTimeout as delay } from 'node:timers/promises';
import type { Form } from './client';

const RETRY_MS = 200;
/** Each read takes some 64 kB. */
const SLOW_READ_MS = 40;

/** Callers of one service, well-behaved or not. */
export class Callers {
  private readonly sockets: Socket[] = [];

  constructor(private readonly url: string) {}

  /** Sends the bytes and reads nothing. The connection stays open. */
  async send(bytes: Uint8Array): Promise<Socket> {
    const { hostname, port } = new URL(this.url);
    const socket = connect(Number(port), hostname).on('error', () => undefined);
    this.sockets.push(socket);
    await new Promise((resolve) => socket.write(bytes, resolve));
    return socket;
  }

  /** Sends a request, and waits only for the answer to begin. */
  async ignoreAnswer(request: Uint8Array): Promise<void> {
    await once(await this.send(request), 'readable').catch(() => undefined);
  }

  /** Sends a request, waits for the answer to begin, and goes on reading it just fast enough not to stall. */
  async readSlowly(request: Uint8Array): Promise<void> {
    const socket = await this.send(request);
    await once(socket, 'readable');
    const timer = setInterval(() => void socket.read(), SLOW_READ_MS);
    socket.once('close', () => clearInterval(timer));
  }

  /** Tries until there is room, and reads the whole answer, which must be a result. */
  async read(path: string, { type, bytes }: Form): Promise<void> {
    const init = { method: 'POST', headers: { 'content-type': type }, body: new Uint8Array(bytes) };
    let response = await fetch(this.url + path, init);
    for (; response.status === 503; response = await fetch(this.url + path, init)) {
      await Promise.all([response.text(), delay(RETRY_MS)]);
    }
    if (!response.ok) throw new Error(`The service answered ${response.status}: ${await response.text()}`);
    await response.body?.pipeTo(new WritableStream());
  }

  leave(): void {
    for (const socket of this.sockets) socket.destroy();
  }
}
