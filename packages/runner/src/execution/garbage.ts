import { getHeapStatistics } from 'node:v8';

/** A full collection is due once either kind of memory has grown by this many bytes, and by this share. */
const GROWTH_BYTES = { used_heap_size: 8 * 2 ** 20, external_memory: 48 * 2 ** 20 };
const GROWTH_SHARE = 0.25;
const KINDS = Object.keys(GROWTH_BYTES) as (keyof typeof GROWTH_BYTES)[];

/** The least bytes in this thread's heap, and in its arrays, since its last full collection. */
let settled = { used_heap_size: Infinity, external_memory: Infinity };

/**
 * For the moment between two frames, when none of their arrays is alive. A cheap collection then keeps them from ageing
 * into the part of the heap that only a full one clears. The little that ages all the same brings on a full one, every
 * few hundred frames or after one large one, so that memory stays level. It does nothing without `--expose-gc`.
 */
export function dropFrameGarbage(): void {
  if (!globalThis.gc) return;
  globalThis.gc({ type: 'minor' });
  const used = getHeapStatistics();
  for (const kind of KINDS) settled[kind] = Math.min(settled[kind], used[kind]);
  if (KINDS.every((kind) => used[kind] < settled[kind] + Math.max(GROWTH_BYTES[kind], GROWTH_SHARE * settled[kind])))
    return;
  globalThis.gc();
  settled = getHeapStatistics();
}
