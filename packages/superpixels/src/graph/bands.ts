import type { Address, Arena } from '@depthcut/kernels/internal';
import { kernels } from '../kernels';

/** Edges, filed by their weights' top bits. The kernels explain the layout. */
export interface Bands {
  readonly entries: Address;
  readonly pool: Address;
}

export const EDGE_BYTES = 8;
/** Infinity has the band after these. */
const FINITE_BANDS = 1020;
const CHUNK_EDGES = 1024;

/** Empty bands, with room for this many edges. */
export function createBands(arena: Arena, edges: number): Bands {
  const bands = FINITE_BANDS + 1;
  const chunks = arena.allocate((Math.ceil(edges / CHUNK_EDGES) + bands) * (CHUNK_EDGES + 1), EDGE_BYTES);
  const entries = arena.allocate(4 * bands);
  kernels().clearBands(entries, bands);
  return { entries, pool: arena.put(Uint32Array.of(chunks, CHUNK_EDGES * EDGE_BYTES)) };
}

/** The bands that hold edges of finite weight, lightest first, with the most edges that each can have. */
export function filledBands({ entries }: Bands): { band: number; capacity: number }[] {
  return Array.from({ length: FINITE_BANDS }, (_, band) => ({
    band,
    capacity: CHUNK_EDGES * kernels().countChunks(entries, band),
  })).filter(({ capacity }) => capacity > 0);
}
