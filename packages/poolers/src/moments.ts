import type { DenseFeatures, LabelMap, MaskedFeatures, Matrix, RegionSet } from '@depthcut/core/internal';
import {
  allocateMatrix,
  LANES,
  listGroupMembers,
  listRegionMembers,
  roundUp,
  sumListedRows,
  withArena,
  type Address,
  type Arena,
  type ArenaMatrix,
  type RowLists,
} from '@depthcut/kernels/internal';
import { kernels } from './kernels';
import { groupSamples } from './samples';

const TILE_ROWS = 4;
const TILE_COLUMNS = 8;
const TILE = TILE_ROWS * TILE_COLUMNS;

export interface MomentOptions {
  readonly pooling: 'average' | 'max';
  readonly constant: boolean;
  /** In megabytes. */
  readonly memory: number;
}

/** The sums or maxima of each region's outer products, in tiles. Spare rows fill the last four. */
export interface Moments {
  readonly size: number;
  readonly tiled: ArenaMatrix;
  /** Samples in each region. */
  readonly counts: Float32Array;
}

interface Layout {
  readonly size: number;
  readonly constant: boolean;
  /** Values from one sample to the next. */
  readonly stride: number;
  readonly tiles: Address;
  readonly tileCount: number;
}

function layOut(arena: Arena, columns: number, constant: boolean): Layout {
  const size = columns + Number(constant);
  const corners: number[] = [];
  for (let row = 0; row < size; row += TILE_ROWS) {
    for (let column = 0; column <= row; column += TILE_COLUMNS) corners.push(row, column);
  }
  const stride = roundUp(size, TILE_COLUMNS);
  return { size, constant, stride, tiles: arena.put(Int32Array.from(corners)), tileCount: corners.length / 2 };
}

function allocateTiled(arena: Arena, regions: number, { tileCount }: Layout): ArenaMatrix {
  const columns = tileCount * TILE;
  return { address: arena.allocate(roundUp(regions, LANES) * columns), rows: regions, columns };
}

function putSamples(
  arena: Arena,
  { rows, columns, values }: Matrix,
  layout: Layout,
  order: Address = 0,
  count = rows,
): Address {
  const samples = arena.allocate(count * layout.stride);
  withArena(() => {
    kernels().gatherSamples(arena.put(values), columns, order, count, Number(layout.constant), samples, layout.stride);
  });
  return samples;
}

/** Scales each sample so that its outer product grows by its weight. */
function weighSamples(arena: Arena, samples: Address, weights: Float32Array, { stride }: Layout): void {
  const values = arena.view(Float32Array, samples, weights.length * stride);
  weights.forEach((weight, sample) => {
    const factor = Math.sqrt(weight);
    for (let at = sample * stride; at < (sample + 1) * stride; at++) values[at] *= factor;
  });
}

function maxListedRows(arena: Arena, { address, columns }: ArenaMatrix, lists: RowLists): ArenaMatrix {
  const maxima = arena.allocate(lists.count * columns);
  kernels().maxListedRows(address, columns, lists.offsets, lists.members, lists.count, maxima);
  return { address: maxima, rows: lists.count, columns };
}

/** Pools each superpixel once and then each region from its superpixels, a strip of tiles at a time. */
export function denseMoments(
  arena: Arena,
  input: DenseFeatures,
  superpixels: LabelMap,
  regions: RegionSet,
  options: MomentOptions,
): Moments {
  const largest = options.pooling === 'max';
  const layout = layOut(arena, input.vectors.columns, options.constant);
  const tiled = allocateTiled(arena, regions.count, layout);
  const { groups, parts, regionCounts } = groupSamples(input, superpixels, regions);
  const { count, offsets, members } = listGroupMembers(arena, groups, superpixels.count, parts?.rows);
  const samples = putSamples(arena, input.vectors, layout, members, groups.length);
  if (parts && !largest) weighSamples(arena, samples, parts.areas, layout);
  const regionLists = listRegionMembers(arena, regions);
  const tilesAtOnce = Math.max(1, Math.floor((options.memory * 2 ** 20) / (4 * TILE * count)));

  for (let first = 0; first < layout.tileCount; first += tilesAtOnce) {
    withArena(() => {
      const tileCount = Math.min(tilesAtOnce, layout.tileCount - first);
      const columns = tileCount * TILE;
      const table = allocateMatrix(arena, count, columns);
      kernels().poolTiles(
        samples,
        layout.stride,
        offsets,
        count,
        layout.tiles + 8 * first,
        tileCount,
        largest,
        table.address,
      );
      const strip = (largest ? maxListedRows : sumListedRows)(arena, table, regionLists);
      kernels().copyRows(
        strip.address,
        columns,
        tiled.address + 4 * TILE * first,
        tiled.columns,
        regions.count,
        columns,
      );
    });
  }
  return { size: layout.size, tiled, counts: regionCounts };
}

export function maskedMoments(
  arena: Arena,
  input: MaskedFeatures,
  regionCount: number,
  options: MomentOptions,
): Moments {
  const largest = options.pooling === 'max';
  const layout = layOut(arena, input.columns, options.constant);
  const tiled = allocateTiled(arena, regionCount, layout);
  const counts = new Float32Array(regionCount);
  for (let region = 0; region < regionCount; region++) {
    const vectors = input.describe(region);
    counts[region] = vectors.rows;
    withArena(() => {
      const samples = putSamples(arena, vectors, layout);
      const offsets = arena.put(Int32Array.of(0, vectors.rows));
      const target = tiled.address + 4 * region * tiled.columns;
      kernels().poolTiles(samples, layout.stride, offsets, 1, layout.tiles, layout.tileCount, largest, target);
    });
  }
  return { size: layout.size, tiled, counts };
}
