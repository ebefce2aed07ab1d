// Which workers there are. Each signs in every second, since managed servers do not let their connections be listed.
import { randomUUID } from 'node:crypto';
import { sumOf } from '@depthcut/core/internal';
import type { Redis } from 'ioredis';
import { QUEUE_NAME } from './protocol';

/** A sorted set of `SLOTS ID`, scored by the second at which each lapses. */
const ROSTER = `${QUEUE_NAME}:roster`;
const SIGN_EVERY_MS = 1000;
const VALID_SECONDS = 5;

/** By Redis's clock, since those of the machines may disagree. */
async function secondsNow(redis: Redis): Promise<number> {
  return Number((await redis.time())[0]);
}

/** Keeps a worker on the roster until the function that it returns is called. */
export function stayOnRoster(redis: Redis, slots: number, onError: (error: unknown) => void): () => void {
  const entry = `${slots} ${randomUUID()}`;
  const sign = async (): Promise<void> => {
    const now = await secondsNow(redis);
    await Promise.all([redis.zremrangebyscore(ROSTER, 0, now - 1), redis.zadd(ROSTER, now + VALID_SECONDS, entry)]);
  };
  let hasLeft = false;
  // Leaving closes the connection under a signing that is still on its way.
  const report = (error: unknown): void => void (hasLeft || onError(error));
  const signIfConnected = (): void => void (redis.status === 'ready' && sign().catch(report));
  const timer = setInterval(signIfConnected, SIGN_EVERY_MS);
  redis.on('ready', signIfConnected);
  return () => {
    hasLeft = true;
    clearInterval(timer);
  };
}

/** How many tasks all workers together can run at once. */
export async function countSlots(redis: Redis): Promise<number> {
  const entries = await redis.zrangebyscore(ROSTER, await secondsNow(redis), '+inf');
  return sumOf(entries, (entry) => parseInt(entry));
}
