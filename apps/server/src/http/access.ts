import { createHash, timingSafeEqual } from 'node:crypto';
import type { FastifyInstance, FastifyRequest } from 'fastify';
import { HttpError } from './errors';

export const HEALTH_PATH = '/health';

export function isLoopback(host: string): boolean {
  return /^(localhost|127(\.\d{1,3}){3}|::1|\[::1\])$/i.test(host);
}

/** Equal lengths, so that a comparison tells nothing of the token. */
function digestOf(text: string): Buffer {
  return createHash('sha256').update(text).digest();
}

function refuseStranger({ headers }: FastifyRequest, token: string): HttpError | undefined {
  const given = /^Bearer (.+)$/i.exec(headers.authorization ?? '')?.[1] ?? '';
  if (timingSafeEqual(digestOf(given), digestOf(token))) return undefined;
  return new HttpError(401, 'Send the token as "Authorization: Bearer TOKEN".', { 'www-authenticate': 'Bearer' });
}

/** A web page can make its visitor's browser call loopback, but cannot hide that it does. */
function refuseWebPage({ hostname, headers: { origin } }: FastifyRequest): HttpError | undefined {
  const fromHere = origin === undefined || (URL.canParse(origin) && isLoopback(new URL(origin).hostname));
  if (isLoopback(hostname) && fromHere) return undefined;
  return new HttpError(
    403,
    'With no token, the service answers only this machine, under the name localhost or 127.0.0.1.',
  );
}

/** Guards everything but the health check. */
export function guardAccess(app: FastifyInstance, token?: string): void {
  app.addHook('onRequest', (request, _, done) => {
    if (request.routeOptions.url === HEALTH_PATH) done();
    else done(token ? refuseStranger(request, token) : refuseWebPage(request));
  });
}
