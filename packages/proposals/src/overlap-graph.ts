import { selectRegions, type RegionSet } from '@depthcut/core';
import { withArena } from '@depthcut/kernels';
import { kernels } from './kernels';

/** Regions with their areas, and their boxes as `Layout` has them. */
export interface PlacedRegions {
  readonly regions: RegionSet;
  readonly areas: Float32Array;
  readonly boxes: Float32Array;
}

/** Region r meets `others[k]` with IoU `overlaps[k]`, for k from `offsets[r]` up to `offsets[r + 1]`. */
export interface OverlapGraph {
  readonly offsets: Int32Array;
  readonly others: Int32Array;
  readonly overlaps: Float32Array;
}

/** All pairs among the `chosen` regions with an IoU of at least `least`, numbered by their places in `chosen`. */
export function overlapGraph(
  placed: PlacedRegions,
  chosen: Int32Array,
  sizes: Int32Array,
  least: number,
): OverlapGraph {
  const count = chosen.length;
  const byArea = chosen
    .map((_, place) => place)
    .sort((a, b) => placed.areas[chosen[a]] - placed.areas[chosen[b]] || a - b);
  const rows = byArea.map((place) => chosen[place]);
  const sorted = selectRegions(placed.regions, rows);
  const sortedAreas = new Float32Array(count).map((_, index) => placed.areas[rows[index]]);
  const sortedBoxes = new Float32Array(4 * count).map((_, index) => placed.boxes[4 * rows[index >> 2] + (index & 3)]);

  return withArena((arena) => {
    const [bits, weights, areas, boxes] = [sorted.bits, sizes, sortedAreas, sortedBoxes].map((array) =>
      arena.put(array),
    );
    const most = (count * (count + 1)) / 2;
    const [larger, shares] = [arena.allocate(most), arena.allocate(most)];
    const starts = new Int32Array(count + 1);
    for (let row = 0; row < count; row++) {
      const used = starts[row] * Int32Array.BYTES_PER_ELEMENT;
      const found = kernels().findOverlaps(
        row,
        bits,
        sorted.words,
        count,
        weights,
        areas,
        boxes,
        least,
        larger + used,
        shares + used,
      );
      starts[row + 1] = starts[row] + found;
    }
    const pairs = starts[count];
    return listBothWays(byArea, starts, arena.view(Int32Array, larger, pairs), arena.view(Float32Array, shares, pairs));
  });
}

function listBothWays(
  placeOfRow: Int32Array,
  starts: Int32Array,
  larger: Int32Array,
  shares: Float32Array,
): OverlapGraph {
  const count = placeOfRow.length;
  const offsets = new Int32Array(count + 1);
  for (let row = 0; row < count; row++) offsets[placeOfRow[row] + 1] = starts[row + 1] - starts[row];
  for (let pair = 0; pair < larger.length; pair++) offsets[placeOfRow[larger[pair]] + 1]++;
  for (let place = 0; place < count; place++) offsets[place + 1] += offsets[place];

  const next = offsets.slice();
  const others = new Int32Array(2 * larger.length);
  const overlaps = new Float32Array(2 * larger.length);
  for (let row = 0; row < count; row++) {
    const first = placeOfRow[row];
    for (let pair = starts[row]; pair < starts[row + 1]; pair++) {
      const second = placeOfRow[larger[pair]];
      overlaps[next[first]] = overlaps[next[second]] = shares[pair];
      others[next[first]++] = second;
      others[next[second]++] = first;
    }
  }
  return { offsets, others, overlaps };
}
