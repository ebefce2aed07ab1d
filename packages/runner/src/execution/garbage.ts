import { getHeapStatistics } from 'node:v8';
import type { Job, RunTask } from '@depthcut/engine/internal';

/** A full collection is due once the heap has grown by this many bytes, and by this share. */
const GROWTH = { bytes: 8 * 2 ** 20, share: 0.25 };
/** It is also due when a single frame has left this many bytes of arrays, which the next would pile its own upon. */
const LARGE_FRAME_BYTES = 48 * 2 ** 20;

/** Bytes in this thread's heap after its last full collection. */
let settled = Infinity;
/** Bytes in its arrays as the last frame began. */
let arraysBefore = Infinity;

/**
 * For the moment between two frames, when none of their arrays is alive. A cheap collection then keeps them from ageing
 * into the part of the heap that only a full one clears. The little that ages all the same brings on a full one, every
 * few hundred frames, so that memory stays level. It does nothing unless Node runs with `--expose-gc`.
 */
export function dropFrameGarbage(): void {
  if (!globalThis.gc) return;
  globalThis.gc({ type: 'minor' });
  const { used_heap_size: used, external_memory: arrays } = getHeapStatistics();
  const wasLarge = arrays > arraysBefore + LARGE_FRAME_BYTES;
  [settled, arraysBefore] = [Math.min(settled, used), arrays];
  if (!wasLarge && used < settled + Math.max(GROWTH.bytes, GROWTH.share * settled)) return;
  globalThis.gc();
  ({ used_heap_size: settled, external_memory: arraysBefore } = getHeapStatistics());
}

/** The same tasks, with the garbage dropped before every so many of them. */
export function tidily<Of extends Job>(runTask: RunTask<Of>, every: number): RunTask<Of> {
  let count = 0;
  const tidyFirst: RunTask<Of> = (task) => {
    if (++count % every === 0) dropFrameGarbage();
    return runTask(task);
  };
  return Object.assign(tidyFirst, runTask);
}
