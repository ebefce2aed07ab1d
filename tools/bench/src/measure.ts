import { execFileSync, spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { cpus } from 'node:os';
import { join } from 'node:path';
import { ROOT } from './places';

export interface Measured {
  readonly stdout: string;
  /** By the clock, start-up included. */
  readonly seconds: number;
}

export interface MeasuredCommand extends Measured {
  /** Of all threads. */
  readonly cpuSeconds: number;
  readonly peakBytes: number;
}

const CLI = join(ROOT, 'apps/cli');
const { bin } = JSON.parse(readFileSync(join(CLI, 'package.json'), 'utf8')) as { bin: { depthcut: string } };
export const COMMAND = join(CLI, bin.depthcut);

export const MACHINE = `${cpus()[0].model}, Node ${process.versions.node}`;

/** Loaded before the command: its main thread reports the process's usage on descriptor 3 as it ends. */
const REPORT_USAGE = `data:text/javascript,
  import { writeSync } from 'node:fs';
  import { isMainThread } from 'node:worker_threads';
  if (isMainThread) process.on('exit', () => writeSync(3, JSON.stringify(process.resourceUsage())));`;

const PYTHON = process.env.DEPTHCUT_PYTHON ?? 'python3';

/** The first so many cores, or the ones listed. */
export type Cores = number | readonly number[];

function coreList(cores: Cores): string {
  return typeof cores === 'number' ? `0-${cores - 1}` : cores.join();
}

/** What to spawn to hold a program to some cores, by Linux's taskset. */
export function onCores(cores: Cores, command: readonly string[]): [string, string[]] {
  return ['taskset', ['--cpu-list', coreList(cores), ...command]];
}

/** Holds a running process to some cores. */
export function holdToCores(pid: number | undefined, cores: Cores): void {
  execFileSync('taskset', ['--all-tasks', '--pid', '--cpu-list', coreList(cores), String(pid)]);
}

export function peerCommand(script: string, args: readonly string[]): string[] {
  return [PYTHON, join(import.meta.dirname, '../peers', script), ...args];
}

function runOnCores(cores: number, command: readonly string[], env = {}): Measured & { report: string } {
  const start = performance.now();
  const { status, output, error } = spawnSync(...onCores(cores, command), {
    encoding: 'utf8',
    // What an earlier run left in the user's cache must not be measured.
    env: { ...process.env, DEPTHCUT_NO_CACHE: '1', ...env },
    maxBuffer: Infinity,
    stdio: ['ignore', 'pipe', 'pipe', 'pipe'],
  });
  if (status !== 0) throw new Error(`${command.join(' ')} failed: ${error?.message ?? output[2]}`);
  return { stdout: output[1] ?? '', report: output[3] ?? '', seconds: (performance.now() - start) / 1000 };
}

/** Runs the built command. It has no cache unless it is given a folder for one. */
export function runDepthcut(args: readonly string[], cores = 1, cacheHome?: string): MeasuredCommand {
  const env = cacheHome && { DEPTHCUT_NO_CACHE: undefined, XDG_CACHE_HOME: cacheHome };
  const { report, ...measured } = runOnCores(
    cores,
    [process.execPath, '--import', REPORT_USAGE, COMMAND, ...args],
    env,
  );
  const usage = JSON.parse(report) as NodeJS.ResourceUsage;
  return { ...measured, cpuSeconds: (usage.userCPUTime + usage.systemCPUTime) / 1e6, peakBytes: usage.maxRSS * 1024 };
}

/** Runs a script with the Python that `DEPTHCUT_PYTHON` names, on one core. */
export function runPython(script: string, args: readonly string[]): Measured {
  return runOnCores(1, [PYTHON, script, ...args]);
}

/** What a script in `peers/` prints, as JSON. */
export function runPeer<Result>(script: string, args: readonly string[]): Result {
  return JSON.parse(runOnCores(1, peerCommand(script, args)).stdout) as Result;
}

export function median(values: readonly number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1];
}

/** The median time of `work` over the inputs, in milliseconds, after a first pass to warm it up. */
export async function medianMilliseconds<Input>(
  inputs: readonly Input[],
  work: (input: Input) => unknown,
): Promise<number> {
  const times: number[] = [];
  for (const input of [...inputs, ...inputs]) {
    const start = performance.now();
    await work(input);
    times.push(performance.now() - start);
  }
  return median(times.slice(inputs.length));
}
