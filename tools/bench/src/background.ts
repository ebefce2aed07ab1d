import { spawn, type ChildProcessWithoutNullStreams } from 'node:child_process';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { COMMAND, onCores, peerCommand, type Cores, type Measured } from './measure';
import type { Side } from './turns';

export interface Background {
  /** What matched when it said that it was ready. */
  readonly greeting: string;
  readonly pid: number;
  stop(): Promise<unknown>;
}

const running = new Set<number>();
// They have groups of their own, which Ctrl-C does not reach.
process.on('SIGINT', () => process.exit(130));
process.on('exit', () => running.forEach((pid) => process.kill(-pid, 'SIGKILL')));

/** With no cache. Given a side, it runs only in that side's turns. */
function start(command: readonly string[], cores: Cores, side?: Side): ChildProcessWithoutNullStreams {
  const child = spawn(...onCores(cores, command), { env: { ...process.env, DEPTHCUT_NO_CACHE: '1' }, detached: true });
  const { pid } = child;
  if (pid === undefined) throw new Error(`${command.join(' ')} could not be started.`);
  running.add(pid);
  side?.adopt(pid);
  return child.on('exit', () => running.delete(pid));
}

/** Leaves the built command running on some cores. Resolves once it prints `ready`. */
export function startDepthcut(args: readonly string[], cores: Cores, ready: RegExp, side?: Side): Promise<Background> {
  const child = start([process.execPath, COMMAND, ...args], cores, side);
  const ended = once(child, 'exit');
  let said = '';
  return new Promise((resolve, reject) => {
    const listen = (chunk: Buffer): void => {
      const greeting = ready.exec((said += chunk.toString()))?.[0];
      if (greeting) resolve({ greeting, pid: child.pid as number, stop: () => (child.kill(), ended) });
    };
    child.stdout.on('data', listen);
    child.stderr.on('data', listen);
    ended.then(() => reject(new Error(`depthcut ${args.join(' ')} ended: ${said}`)), reject);
  });
}

async function runInTurns(side: Side, command: readonly string[], cores: Cores): Promise<Measured> {
  const began = side.clock();
  const child = start(command, cores, side);
  const [stdout, stderr] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'exit')]);
  if (child.exitCode !== 0) throw new Error(`${command.join(' ')} failed: ${stderr}`);
  return { stdout, seconds: side.clock() - began };
}

/** The seconds that the built command takes, by its side's clock. */
export async function timeDepthcut(side: Side, args: readonly string[], cores: Cores = 1): Promise<number> {
  return (await runInTurns(side, [process.execPath, COMMAND, ...args], cores)).seconds;
}

export interface PeerTimes {
  /** The mean CPU time of its call. */
  readonly milliseconds: number;
  /** The whole script, by its side's clock. */
  readonly seconds: number;
  readonly version: string;
}

/** Runs a script in `peers/` on one core. */
export async function timePeer(side: Side, script: string, args: readonly string[]): Promise<PeerTimes> {
  const { stdout, seconds } = await runInTurns(side, peerCommand(script, args), 1);
  return { ...(JSON.parse(stdout) as Omit<PeerTimes, 'seconds'>), seconds };
}
