import { addToRegion, createRegionSet, joinRegions, selectRegions, type RegionSet } from '@depthcut/core/internal';
import type { Layout } from '../layout';
import { overlapGraph } from '../overlap-graph';
import type { Components } from './components';
import type { CpmcOptions } from './options';

export interface Candidate {
  /** One row. */
  readonly region: RegionSet;
  readonly area: number;
  readonly box: readonly number[];
  /** Lower is better. */
  readonly cost: number;
}

/** A short outline has a low cut ratio by chance more often than a long one, so the ratio is divided by area to this power. */
const AREA_POWER = 0.2;

/** This many candidates for each region wanted are searched for repeats. */
const SHORTLIST_FACTOR = 4;

export function toCandidate(parts: Components, root: number, { x, boxes }: Layout): Candidate {
  const region = createRegionSet(1, x.length);
  const box = [-Infinity, -Infinity, -Infinity, -Infinity];
  parts.forEachMember(root, (member) => {
    addToRegion(region, 0, member);
    for (let side = 0; side < 4; side++) if (boxes[4 * member + side] > box[side]) box[side] = boxes[4 * member + side];
  });
  const area = parts.areas[root];
  return { region, area, box, cost: parts.cutRatio(root) / area ** AREA_POWER };
}

/** The candidates with the best cuts that repeat none better. `sizes` are the superpixels'. */
export function keepBest(
  candidates: readonly Candidate[],
  sizes: Int32Array,
  { maxOverlap, maxRegions }: CpmcOptions,
): RegionSet {
  const shortlist = candidates.toSorted((a, b) => a.cost - b.cost).slice(0, SHORTLIST_FACTOR * maxRegions);
  const placed = {
    regions: joinRegions([createRegionSet(0, sizes.length), ...shortlist.map(({ region }) => region)]),
    areas: Float32Array.from(shortlist, ({ area }) => area),
    boxes: Float32Array.from(shortlist.flatMap(({ box }) => box)),
  };
  const { offsets, others } = overlapGraph(placed, Int32Array.from(shortlist.keys()), sizes, maxOverlap);
  const repeats = new Uint8Array(shortlist.length);
  const kept: number[] = [];
  for (let region = 0; region < shortlist.length && kept.length < maxRegions; region++) {
    if (repeats[region]) continue;
    kept.push(region);
    for (let pair = offsets[region]; pair < offsets[region + 1]; pair++) repeats[others[pair]] = 1;
  }
  return selectRegions(placed.regions, kept);
}
