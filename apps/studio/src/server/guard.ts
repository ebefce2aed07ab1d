import type { FastifyReply, FastifyRequest } from 'fastify';

export const LOOPBACK = '127.0.0.1';

const HEADERS = {
  // The page and its plugins can reach this server and no other.
  'content-security-policy':
    "default-src 'self'; connect-src 'self' blob:; script-src 'self' 'wasm-unsafe-eval'; frame-ancestors 'none'; form-action 'none'; base-uri 'none'",
  'cross-origin-resource-policy': 'same-origin',
  'x-content-type-options': 'nosniff',
  'cache-control': 'no-cache',
};

/** Refuses other sites' pages, also where their name has been pointed at this machine. They may only link to the page. */
export async function guard({ headers, hostname, method, url }: FastifyRequest, reply: FastifyReply): Promise<void> {
  const { host, origin = `http://${host}`, 'sec-fetch-site': site = 'none' } = headers;
  const ownAddress = [LOOPBACK, 'localhost'].includes(hostname) && origin === `http://${host}`;
  const ownPage = site === 'same-origin' || site === 'none' || (method === 'GET' && url === '/');
  void reply.headers(HEADERS);
  if (!ownAddress || !ownPage) await reply.code(403).send('The studio answers its own page only.');
}
