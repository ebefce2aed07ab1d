import { RedisServer } from '@depthcut/testing/internal/node';
import { startDepthcut } from '../background';
import { holdToCores, type Cores } from '../measure';
import type { Side } from '../turns';

/** Runs `work` beside a new Redis and `workers` workers of one slot each, all held to some cores. */
export async function withQueue<Value>(
  workers: number,
  cores: Cores,
  work: (flags: string[], redis: RedisServer) => Value | Promise<Value>,
  side?: Side,
): Promise<Value> {
  const redis = await RedisServer.start();
  try {
    holdToCores(redis.pid, cores);
    const flags = ['--queue', redis.url];
    const start = (): ReturnType<typeof startDepthcut> =>
      startDepthcut(['worker', ...flags, '--workers', '1'], cores, /Taking tasks/, side);
    const running = await Promise.all(Array.from({ length: workers }, start));
    const value = await work(flags, redis);
    await Promise.all(running.map(({ stop }) => stop()));
    return value;
  } finally {
    await redis.close();
  }
}
