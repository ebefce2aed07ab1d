import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';

/**
 * A frame leaves some 40 MB of typed arrays behind. By default V8 answers with a full collection a frame, which also
 * drops the optimised code of every closure. With these, and `dropFrameGarbage`, its cheap collections are enough.
 */
const FLAGS = ['--no-concurrent-array-buffer-sweeping', '--heap-growing-percent=400', '--expose-gc'];

/**
 * glibc hands freed memory back to the system at once, and the next frame pays a page fault for every 4 kB of it. Once
 * it has freed a block of up to 32 MiB, it keeps twice as much at hand. The block is never touched, so it costs nothing.
 */
const ALLOCATOR_HINT_BYTES = 24 * 2 ** 20;

/** Holds for this process, its threads, and the processes that it forks. */
export function tuneGarbageCollector(): void {
  for (const flag of FLAGS) setFlagsFromString(flag);
  process.execArgv.push(...FLAGS);
  globalThis.gc = runInNewContext('gc') as typeof gc;
  void new ArrayBuffer(ALLOCATOR_HINT_BYTES);
}
