import { once } from 'node:events';
import { connect } from 'node:net';
import { expect, vi, type TestContext } from 'vitest';
import { startService } from '../src';
import { type ServiceSettings } from '../src/settings';

// Threads cannot load TypeScript, so they run the built code.
vi.mock('piscina', async (importOriginal) => {
  const piscina = await importOriginal<typeof import('piscina')>();
  class Piscina extends piscina.Piscina {
    constructor(options) {
      super({ ...options, execArgv: [], filename: options.filename.replace(/src(\/work\/thread)\.ts$/, 'dist$1.js') });
    }
  }
  return { ...piscina, Piscina };
});

const FORM_TYPE = 'multipart/form-data; boundary=b';

export function until(check: () => unknown) {
  return vi.waitFor(check, { timeout: 60_000, interval: 10 });
}

/** A form with a grey picture of this size. */
export function formOf(width: number, height: number) {
  return Buffer.concat([
    Buffer.from(`--b\r\nContent-Disposition: form-data; name="color"\r\n\r\nP5\n${width} ${height}\n255\n`),
    Buffer.alloc(width * height, 128),
    Buffer.from('\r\n--b--\r\n'),
  ]);
}

/** A request as it goes over the wire. */
export function wire(path: string, form?: Buffer) {
  const head = `${form ? 'POST' : 'GET'} ${path} HTTP/1.1\r\nHost: localhost\r\n`;
  if (!form) return Buffer.from(`${head}\r\n`);
  return Buffer.concat([
    Buffer.from(`${head}Content-Type: ${FORM_TYPE}\r\nContent-Length: ${form.length}\r\n\r\n`),
    form,
  ]);
}

/** A service for this test alone, with one thread and no model, and ways to call it well and badly. */
export async function serve({ onTestFinished }: TestContext, settings: Partial<ServiceSettings>) {
  const faults: Error[] = [];
  const pipelines = { grid: { model: null, set: ['superpixels=grid'] } };
  const service = await startService({ pipelines, workers: 1, onError: (error) => faults.push(error), ...settings });
  const sockets = [];
  onTestFinished(async () => {
    for (const socket of sockets) socket.destroy();
    await service.close();
    expect(faults).toEqual([]);
  });

  /** Sends these bytes, and reads nothing until it is told to. */
  async function call(bytes: Uint8Array | string = '') {
    const socket = connect(Number(new URL(service.url).port), '127.0.0.1').on('error', () => undefined);
    sockets.push(socket);
    const closed = new Promise((resolve) => socket.once('close', resolve));
    await once(socket, 'connect');
    socket.write(bytes);
    const chunks: Buffer[] = [];
    const text = () => Buffer.concat(chunks).toString('latin1');
    const read = () => socket.on('data', (chunk) => chunks.push(chunk));
    return {
      socket,
      read,
      answerBegins: () => until(() => expect(socket.read(0) ?? socket.readableLength).toBeGreaterThan(0)),
      statuses: () => Array.from(text().matchAll(/HTTP\/1\.1 (\d+)/g), ([, status]) => Number(status)),
      /** All that comes until the service ends the connection. */
      readToEnd: () => (read(), closed.then(text)),
    };
  }

  return {
    ...service,
    call,
    post: (path: string, body: Buffer) =>
      fetch(service.url + path, { method: 'POST', body, headers: { 'content-type': FORM_TYPE } }),
    shows: (metric: string) =>
      until(async () => expect(await (await fetch(`${service.url}/metrics`)).text()).toContain(`depthcut_${metric}\n`)),
  };
}
