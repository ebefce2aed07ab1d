import { execFileSync } from 'node:child_process';
import { RedisServer } from '@depthcut/testing/node';
import { startDepthcut } from '../background';

/** Runs `work` beside a new Redis and `workers` workers of one slot each, all held to the first `cores` cores. */
export async function withQueue<Value>(
  workers: number,
  cores: number,
  work: (flags: string[], redis: RedisServer) => Value,
): Promise<Value> {
  const redis = await RedisServer.start();
  try {
    execFileSync('taskset', ['--all-tasks', '--pid', '--cpu-list', `0-${cores - 1}`, String(redis.pid)]);
    const flags = ['--queue', redis.url];
    const start = (): ReturnType<typeof startDepthcut> =>
      startDepthcut(['worker', ...flags, '--workers', '1'], cores, /Taking tasks/);
    const running = await Promise.all(Array.from({ length: workers }, start));
    const value = work(flags, redis);
    await Promise.all(running.map(({ stop }) => stop()));
    return value;
  } finally {
    await redis.close();
  }
}
