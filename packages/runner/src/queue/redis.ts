import { ConfigError } from '@depthcut/core';
import { Redis } from 'ioredis';

const RECONNECT_MS = 500;
const CONNECT_TIMEOUT_MS = 5000;

function checked(url: string): string {
  if (/^rediss?:\/\/[^/]/.test(url) && URL.canParse(url)) return url;
  throw new ConfigError('--queue takes the address of a Redis server, as in redis://HOST:6379.');
}

/** Not yet connected. It reconnects for ever, and holds commands back meanwhile, as BullMQ wants. */
export function createRedis(url: string): Redis {
  return new Redis(checked(url), {
    lazyConnect: true,
    maxRetriesPerRequest: null,
    connectTimeout: CONNECT_TIMEOUT_MS,
    retryStrategy: () => RECONNECT_MS,
    disconnectTimeout: 0,
  });
}

/** For messages: without the password. */
export function publicAddress(url: string): string {
  const { protocol, host, pathname } = new URL(checked(url));
  return `${protocol}//${host}${pathname}`;
}

/** A name with several addresses fails with a list of errors and no message. */
export function reasonOf(error: unknown): string {
  const { message, code } = error as NodeJS.ErrnoException;
  return message || String(code);
}
