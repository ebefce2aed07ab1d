// Running under `ulimit -v`, which clusters set. It counts the addresses that V8 only reserves.
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import type { Command } from 'commander';
import { EXIT_FAILED } from './terminal/exit-codes';
import { STOP_SIGNALS } from './terminal/stop-signal';

const GIB = 2 ** 30;
/** Bytes of addresses that Node and the image codecs take, and that each thread takes before it computes. */
const BASE = GIB;
const THREAD = 0.65 * GIB;
/** The least that is worth giving a thread in all, and what it takes where V8 guards its WebAssembly by reserving. */
const LEAST_SHARE = 1.2 * GIB;
const GUARDED_SHARE = 14 * GIB;
/** Of what is left of a thread's share, this much is for the kernels, and the rest for arrays. */
const KERNEL_PART = 0.6;
const PAGE_BYTES = 65_536;
const MAX_PAGES = 65_536;

const LIMITS_FILE = '/proc/self/limits';
const UNGUARDED = '--disable-wasm-trap-handler';

/** Only Linux holds a process to it. */
function readLimit(): number {
  const limits = existsSync(LIMITS_FILE) ? readFileSync(LIMITS_FILE, 'utf8') : '';
  return Number(/^Max address space +(\d+)/m.exec(limits)?.[1] ?? Infinity);
}

/** The main thread is one, and so are the service's for large frames. A queue's worker computes in other processes. */
function countThreads(command: Command, workers: number): number {
  if (command.name() === 'serve') return 1 + workers + Number(command.getOptionValue('largeWorkers') ?? 1);
  const hasPool = command.name() !== 'worker' && command.options.some(({ long }) => long === '--workers');
  return hasPool && workers > 1 ? workers + 1 : 1;
}

/** Under a limit that is too tight for V8's habits, this runs the command in a Node that fits, and does not return. */
export async function fitAddressLimit(command: Command, args: readonly string[]): Promise<void> {
  const limit = readLimit();
  const shareOf = (workers: number): number => (limit - BASE) / countThreads(command, workers);
  const given = command.getOptionValue('workers') as number | undefined;
  let workers = given ?? availableParallelism();
  if (shareOf(workers) >= GUARDED_SHARE) return;

  /** `declared` is the MiB that a thread's stages take. */
  function mostWorkers(declared: number): number {
    let most = workers;
    while (most > 1 && shareOf(most) < LEAST_SHARE + declared * 2 ** 20) most--;
    return most;
  }
  workers = mostWorkers(0);
  const tooLittle = `"ulimit -v" allows ${(limit / GIB).toFixed(1)} GB of addresses, which is too little`;
  const refuse = (message: string): never => {
    console.error(`error: ${message}`);
    process.exit(EXIT_FAILED);
  };
  if (shareOf(workers) < LEAST_SHARE) {
    refuse(`${tooLittle}. Raise it to ${Math.ceil((BASE + LEAST_SHARE * countThreads(command, 1)) / GIB)} GB.`);
  }
  if (given && given > workers) refuse(`${tooLittle} for ${given} threads. Raise it, or give --workers ${workers}.`);
  if (process.execArgv.includes(UNGUARDED)) {
    (await import('@depthcut/runner/internal')).restrictWorkers(mostWorkers);
    process.on('disconnect', () => process.exit(EXIT_FAILED)).channel?.unref();
    return;
  }

  const pages = Math.min(Math.floor((KERNEL_PART * (shareOf(workers) - THREAD)) / PAGE_BYTES), MAX_PAGES);
  const [code, signal] = await runAgain(args, [UNGUARDED, `--wasm-max-mem-pages=${pages}`]);
  // V8 aborts where it finds no room for itself.
  if (signal === 'SIGABRT' || signal === 'SIGTRAP') refuse(`${tooLittle} for this. Raise it, or lower --workers.`);
  if (signal) process.kill(process.pid, signal);
  process.exit(code ?? EXIT_FAILED);
}

async function runAgain(args: readonly string[], flags: string[]): Promise<[number | null, NodeJS.Signals | null]> {
  const { fork } = await import('node:child_process');
  // glibc would reserve 64 MB for each of Node's own threads.
  const env = { MALLOC_ARENA_MAX: '2', ...process.env };
  const child = fork(process.argv[1], args, { execArgv: [...process.execArgv, ...flags], env });
  const passOn = (signal: NodeJS.Signals): void => void child.kill(signal);
  for (const signal of STOP_SIGNALS) process.on(signal, passOn);
  const end = await once(child, 'exit');
  for (const signal of STOP_SIGNALS) process.off(signal, passOn);
  return end as [number | null, NodeJS.Signals | null];
}
