import { getHeapStatistics } from 'node:v8';

/** A full collection is due once the heap has grown by this many bytes, and by this share. */
const GROWTH = { bytes: 8 * 2 ** 20, share: 0.25 };

/** Bytes in this thread's heap after its last full collection. */
let settled = Infinity;

/**
 * For the moment between two frames, when none of their arrays is alive. A cheap collection then keeps them from ageing
 * into the part of the heap that only a full one clears. The little that ages all the same brings on a full one, every
 * few hundred frames, so that memory stays level. It does nothing unless Node runs with `--expose-gc`.
 */
export function dropFrameGarbage(): void {
  if (!globalThis.gc) return;
  globalThis.gc({ type: 'minor' });
  const used = getHeapStatistics().used_heap_size;
  settled = Math.min(settled, used);
  if (used < settled + Math.max(GROWTH.bytes, GROWTH.share * settled)) return;
  globalThis.gc();
  settled = getHeapStatistics().used_heap_size;
}
