import { Redis } from 'ioredis';
import type { RedisAddress } from './address';

const RECONNECT_MS = 500;
const CONNECT_TIMEOUT_MS = 5000;

/**
 * It reconnects for ever, and holds commands back meanwhile, as BullMQ wants. Until it is first ready it tries the logins
 * in turn, so BullMQ, which copies it, must wait for that. `onError` hears of a wrong login once all have been tried.
 */
export function connectRedis({ url, logins }: RedisAddress, onError: (error: Error) => void): Redis {
  const redis = new Redis(url, {
    ...logins[0],
    maxRetriesPerRequest: null,
    connectTimeout: CONNECT_TIMEOUT_MS,
    retryStrategy: () => RECONNECT_MS,
    disconnectTimeout: 0,
  });
  let login = 0;
  return redis.on('error', (error: Error) => {
    const isRefused = error.message.startsWith('WRONGPASS');
    if (isRefused) Object.assign(redis.options, logins[(login = (login + 1) % logins.length)]);
    if (!isRefused || login === 0) onError(error);
  });
}

/** A name with several addresses fails with a list of errors and no message. */
export function reasonOf(error: unknown): string {
  const { message, code } = error as NodeJS.ErrnoException;
  // A server that does not know the command for logging in quotes it, password and all.
  return message.split(', with args')[0] || String(code);
}
