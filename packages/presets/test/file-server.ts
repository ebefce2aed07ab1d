import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { onTestFinished } from 'vitest';

export const sha256Of = (bytes) => createHash('sha256').update(bytes).digest('hex');

/**
 * Serves one file on loopback, at every path, until the test ends. `answer(reply, number)` may spoil the answer to a
 * request: `reply.send()` gives the range that was asked for, and `reply.send(count)` stops after that many bytes.
 */
export async function serveFile(bytes, answer = (reply) => reply.send()) {
  const requests = [];
  const server = createServer(({ url, headers }, response) => {
    const start = Number(/bytes=(\d+)-/.exec(headers.range)?.[1] ?? 0);
    async function send(count = Infinity, from = start) {
      if (from >= bytes.length) return void response.writeHead(416).end();
      const range = { 'content-range': `bytes ${from}-${bytes.length - 1}/${bytes.length}` };
      response.writeHead(from ? 206 : 200, { 'content-length': bytes.length - from, ...(from && range) });
      await new Promise((sent) => response.write(bytes.subarray(from, from + count), sent));
      if (from + count >= bytes.length) response.end();
    }
    answer({ send, response }, requests.push({ url, start }));
  }).listen(0, '127.0.0.1');
  const close = () => void server.close().closeAllConnections();
  onTestFinished(close);
  await once(server, 'listening');
  const origin = `http://127.0.0.1:${server.address().port}`;
  return { requests, origin, close, asset: { address: `${origin}/weights.bin`, sha256: sha256Of(bytes) } };
}
