import type { RegionSet, Superpixels } from '@depthcut/core';
import { listRegionMembers, putMatrix, sumListedRows, withArena } from '@depthcut/kernels/internal';
import { kernels } from '../kernels';
import { MEMBER_COLUMNS, PEAK, SLOT_COLUMNS, type Tables } from './tables';

/** Row by row, a row per region. */
export interface RegionMeasures {
  /** Sums over the superpixels. */
  readonly members: Float32Array;
  /** Sums over the slots that lead out of the region. */
  readonly outlines: Float32Array;
  readonly peaks: Float32Array;
  readonly extremes: Float32Array;
}

export const EXTREME = { strongestInside: 0, weakestOutline: 1, strongestOutline: 2, columns: 4 };

/** Regions are measured in batches whose lists can have at most this many entries. */
const BATCH_SLOTS = 2 ** 20;

export function measureRegions(
  regions: RegionSet,
  { adjacency }: Superpixels,
  strength: Float32Array,
  tables: Tables,
): RegionMeasures {
  const { count, words } = regions;
  const measures = {
    members: new Float32Array(count * MEMBER_COLUMNS),
    outlines: new Float32Array(count * SLOT_COLUMNS),
    peaks: new Float32Array(count * PEAK.columns),
    extremes: new Float32Array(count * EXTREME.columns),
  };
  const slotCount = adjacency.edge.length;
  const batchSize = Math.ceil(BATCH_SLOTS / (slotCount + 1));

  withArena((arena) => {
    const [slotTable, memberTable, peakTable] = [tables.slots, tables.members, tables.peaks].map((table) =>
      putMatrix(arena, table),
    );
    const slotStrengths = new Float32Array(slotCount).map((_, slot) => strength[adjacency.edge[slot]]);
    const [slotOffsets, neighbours, strengths] = [adjacency.offsets, adjacency.neighbour, slotStrengths].map(arena.put);
    for (let first = 0; first < count; first += batchSize) {
      const rows = Math.min(batchSize, count - first);
      const batch = { ...regions, count: rows, bits: regions.bits.subarray(first * words, (first + rows) * words) };
      withArena(() => {
        const keep = (name: keyof RegionMeasures, address: number): void => {
          const columns = measures[name].length / count;
          measures[name].set(arena.view(Float32Array, address, rows * columns), first * columns);
        };
        const inside = listRegionMembers(arena, batch);
        const outline = { count: rows, offsets: arena.allocate(rows + 1), members: arena.allocate(rows * slotCount) };
        const [extremes, peaks] = [arena.allocate(rows * EXTREME.columns), arena.allocate(rows * PEAK.columns)];
        kernels().listOutlines(
          arena.put(batch.bits),
          words,
          rows,
          inside.offsets,
          inside.members,
          slotOffsets,
          neighbours,
          strengths,
          outline.offsets,
          outline.members,
          extremes,
        );
        kernels().maxListedRows(peakTable.address, inside.offsets, inside.members, rows, peaks);
        keep('extremes', extremes);
        keep('peaks', peaks);
        keep('members', sumListedRows(arena, memberTable, inside).address);
        keep('outlines', sumListedRows(arena, slotTable, outline).address);
      });
    }
  });
  return measures;
}
