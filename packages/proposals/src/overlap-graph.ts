import { selectRegions, type RegionSet } from '@depthcut/core/internal';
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
  /** Pairs with a lower IoU are left out. */
  readonly least: number;
  readonly offsets: Int32Array;
  readonly others: Int32Array;
  readonly overlaps: Float32Array;
}

/** Room for pairs starts at this many a region, and doubles when it runs out. */
const EXPECTED_PAIRS = 32;
const BYTES = Int32Array.BYTES_PER_ELEMENT;

/** Each pair once, under its earlier region, for regions in order of rising area. */
function findPairs({ regions, areas, boxes }: PlacedRegions, sizes: Int32Array, least: number): OverlapGraph {
  const { count, words } = regions;
  return withArena((arena) => {
    const [bits, weights, areaList, boxList] = [regions.bits, sizes, areas, boxes].map(arena.put);
    const scratch = arena.allocate(words / 2);
    let room = EXPECTED_PAIRS * count;
    let lists = [arena.allocate(room), arena.allocate(room)];
    const offsets = new Int32Array(count + 1);
    for (let region = 0; region < count; region++) {
      const used = offsets[region];
      if (used + count > room) {
        room *= 2;
        lists = lists.map((list) => {
          const larger = arena.allocate(room);
          arena.write(larger, arena.view(Int32Array, list, used));
          return larger;
        });
      }
      const [others, overlaps] = [lists[0] + used * BYTES, lists[1] + used * BYTES];
      offsets[region + 1] =
        used +
        kernels().findOverlaps(
          region,
          bits,
          words,
          count,
          weights,
          areaList,
          boxList,
          least,
          scratch,
          others,
          overlaps,
        );
    }
    const pairs = offsets[count];
    return {
      least,
      offsets,
      others: arena.take(Int32Array, lists[0], pairs),
      overlaps: arena.take(Float32Array, lists[1], pairs),
    };
  });
}

/** Lists each pair under both of its regions, which `places` numbers anew. */
function listBothWays(pairs: OverlapGraph, places: Int32Array): OverlapGraph {
  const offsets = new Int32Array(places.length + 1);
  places.forEach((place, row) => (offsets[place + 1] = pairs.offsets[row + 1] - pairs.offsets[row]));
  for (let pair = 0; pair < pairs.others.length; pair++) offsets[places[pairs.others[pair]] + 1]++;
  for (let place = 0; place < places.length; place++) offsets[place + 1] += offsets[place];

  const next = offsets.slice();
  const others = new Int32Array(2 * pairs.others.length);
  const overlaps = new Float32Array(others.length);
  for (let row = 0; row < places.length; row++) {
    const first = places[row];
    for (let pair = pairs.offsets[row]; pair < pairs.offsets[row + 1]; pair++) {
      const second = places[pairs.others[pair]];
      overlaps[next[first]] = overlaps[next[second]] = pairs.overlaps[pair];
      others[next[first]++] = second;
      others[next[second]++] = first;
    }
  }
  return { least: pairs.least, offsets, others, overlaps };
}

/** All pairs among the `chosen` regions with an IoU of at least `least`, numbered by their places in `chosen`. */
export function overlapGraph(
  placed: PlacedRegions,
  chosen: Int32Array,
  sizes: Int32Array,
  least: number,
): OverlapGraph {
  const count = chosen.length;
  // Areas are whole, so one number holds the area and the place, and sorts natively.
  const keys = new Float64Array(count).map((_, place) => placed.areas[chosen[place]] * count + place).sort();
  const places = chosen.map((_, row) => keys[row] % count);
  const rows = places.map((place) => chosen[place]);
  const sorted = {
    regions: selectRegions(placed.regions, rows),
    areas: new Float32Array(count).map((_, row) => placed.areas[rows[row]]),
    boxes: new Float32Array(4 * count).map((_, index) => placed.boxes[4 * rows[index >> 2] + (index & 3)]),
  };
  return listBothWays(findPairs(sorted, sizes, least), places);
}
