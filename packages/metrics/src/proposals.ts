import { createMatrix, mean, sum, type Matrix, type RegionSet, type Truth } from '@depthcut/core/internal';
import { sumOverRegions } from '@depthcut/kernels';
import { countPairs } from './count-pairs';
import { objectSizes } from './truth';

/** From this many proposals on, an object's best overlap is this. */
type Improvement = readonly [top: number, overlap: number];

interface ObjectTally {
  readonly pixels: number;
  readonly leavingOutUnlabelled: readonly Improvement[];
  readonly countingUnlabelled: readonly Improvement[];
}

export interface ProposalTally {
  readonly proposals: number;
  readonly objects: readonly ObjectTally[];
}

export interface Overlaps {
  /** Each object's highest IoU with a proposal, averaged over objects. */
  readonly bestOverlap: number;
  /** The same, weighted by the objects' sizes. */
  readonly weightedBestOverlap: number;
  /** The share of objects with a best overlap of at least 0.5. */
  readonly recall50: number;
  readonly recall75: number;
}

/** Unlabelled pixels are left out of an overlap, except under `countingUnlabelled`. */
export interface OverlapsBothWays extends Overlaps {
  readonly countingUnlabelled: Overlaps;
}

export interface ProposalScores extends OverlapsBothWays {
  /** The mean number in a frame. */
  readonly proposals: number;
  readonly curve: readonly (OverlapsBothWays & { readonly top: number })[];
}

const CURVE_TOPS = [1, 2, 5, 10, 20, 50, 100, 200, 300, 500, 1000, 2000, 5000];

/** `shared` has a row per proposal, best first, and counts its pixels in each object; column 0 is for no object. */
function tallyShared({ rows, columns, values }: Matrix, truth: Truth): ProposalTally {
  const areas = Array.from({ length: rows }, (_, row) => sum(values.subarray(row * columns, (row + 1) * columns)));
  const labelledAreas = areas.map((area, row) => area - values[row * columns]);
  const objects = Array.from(objectSizes(truth).subarray(1), (pixels, index) => {
    const improvements = (proposalAreas: readonly number[]): Improvement[] => {
      const found: Improvement[] = [];
      proposalAreas.forEach((area, row) => {
        const shared = values[row * columns + index + 1];
        const overlap = shared / (area + pixels - shared);
        if (overlap > (found.at(-1)?.[1] ?? 0)) found.push([row + 1, overlap]);
      });
      return found;
    };
    return { pixels, leavingOutUnlabelled: improvements(labelledAreas), countingUnlabelled: improvements(areas) };
  });
  return { proposals: rows, objects };
}

/** For regions, best first, of the superpixels whose id at each of the truth's pixels is in `outlines`. */
export function tallyProposals(regions: RegionSet, outlines: ArrayLike<number>, truth: Truth): ProposalTally {
  const table = createMatrix(regions.superpixelCount, truth.objectCount + 1);
  for (const [superpixel, object, pixels] of countPairs(outlines, truth.objects)) {
    table.values[superpixel * table.columns + object] = pixels;
  }
  return tallyShared(sumOverRegions(table, regions), truth);
}

/** For any masks, best first. `maskAt` is asked for each once, and gives 1 inside and 0 outside. */
export function tallyProposalMasks(count: number, maskAt: (index: number) => Uint8Array, truth: Truth): ProposalTally {
  const shared = createMatrix(count, truth.objectCount + 1);
  for (let row = 0; row < count; row++) {
    for (const [inside, object, pixels] of countPairs(maskAt(row), truth.objects)) {
      if (inside) shared.values[row * shared.columns + object] = pixels;
    }
  }
  return tallyShared(shared, truth);
}

function overlapsAmong(top: number, objects: readonly ObjectTally[]): OverlapsBothWays {
  const summarize = (way: 'leavingOutUnlabelled' | 'countingUnlabelled'): Overlaps => {
    const best = objects.map((object) => object[way].findLast(([from]) => from <= top)?.[1] ?? 0);
    const sizes = objects.map(({ pixels }) => pixels);
    return {
      bestOverlap: mean(best),
      weightedBestOverlap: sum(best.map((overlap, index) => overlap * sizes[index])) / sum(sizes),
      recall50: mean(best.map((overlap) => Number(overlap >= 0.5))),
      recall75: mean(best.map((overlap) => Number(overlap >= 0.75))),
    };
  };
  return { ...summarize('leavingOutUnlabelled'), countingUnlabelled: summarize('countingUnlabelled') };
}

/** Scores the first `top` proposals of each frame, over the objects of all frames. */
export function scoreProposals(tallies: readonly ProposalTally[], top = Infinity): ProposalScores {
  const objects = tallies.flatMap((tally) => tally.objects);
  const counts = tallies.map(({ proposals }) => Math.min(proposals, top));
  const most = counts.reduce((highest, count) => Math.max(highest, count), 0);
  return {
    proposals: mean(counts),
    ...overlapsAmong(top, objects),
    curve: [...CURVE_TOPS.filter((count) => count < most), most].map((count) => ({
      top: count,
      ...overlapsAmong(count, objects),
    })),
  };
}
