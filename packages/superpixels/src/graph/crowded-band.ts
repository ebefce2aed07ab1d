import { withArena, type Address } from '@depthcut/kernels/internal';
import { kernels } from '../kernels';
import type { Bands } from './bands';

/** The distinct weights that a band can hold. */
const LEVELS = 2 ** 21;

/**
 * Copies a band to `edges` in pieces of at most `room`, and yields the length of each. No edge is lighter than one of an
 * earlier piece, and equal ones keep their order.
 */
export function* piecesOfBand({ entries, pool }: Bands, band: number, edges: Address, room: number): Generator<number> {
  const counts = withArena((arena) => {
    const address = arena.zeros(LEVELS);
    kernels().countLevels(entries, band, pool, address);
    return arena.take(Int32Array, address, LEVELS);
  });
  for (let low = 0, high = 0; low < LEVELS; low = high) {
    let total = counts[high++];
    while (high < LEVELS && total + counts[high] <= room) total += counts[high++];
    // More than one round only where the edges of a single level do not fit.
    for (let skip = 0; skip < total; skip += room) {
      const count = Math.min(room, total - skip);
      kernels().pickEdges(entries, band, pool, low, high, skip, count, edges);
      yield count;
    }
  }
}
