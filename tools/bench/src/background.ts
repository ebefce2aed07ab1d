import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { COMMAND } from './measure';

export interface Background {
  /** What matched when it said that it was ready. */
  readonly greeting: string;
  stop(): Promise<unknown>;
}

/** Leaves the built command running on the first `cores` cores, with no cache. Resolves once it prints `ready`. */
export function startDepthcut(args: readonly string[], cores: number, ready: RegExp): Promise<Background> {
  const command = ['--cpu-list', `0-${cores - 1}`, process.execPath, COMMAND, ...args];
  const child = spawn('taskset', command, { env: { ...process.env, DEPTHCUT_NO_CACHE: '1' } });
  process.on('exit', () => child.kill());
  const ended = once(child, 'exit');
  let said = '';
  return new Promise((resolve, reject) => {
    const listen = (text: Buffer): void => {
      const greeting = ready.exec((said += text.toString()))?.[0];
      if (greeting) resolve({ greeting, stop: () => (child.kill(), ended) });
    };
    child.stdout.on('data', listen);
    child.stderr.on('data', listen);
    ended.then(() => reject(new Error(`depthcut ${args.join(' ')} ended: ${said}`)), reject);
  });
}
