import { regionHas, regionMembers, type LabelMap, type Proposals } from '@depthcut/core/internal';

/** A region that a click can take. */
export interface Choice {
  readonly superpixels: Int32Array;
  /** In frame pixels. */
  readonly area: number;
  /** Its place among the frame's proposals, from 1, and its score. Absent for a lone superpixel. */
  readonly proposal?: { readonly rank: number; readonly score: number };
}

/** The regions around one superpixel, smallest first. */
export interface Ladder {
  readonly choices: readonly Choice[];
  /** The position of the one that a click takes until the wheel is turned. */
  readonly best: number;
}

/** A proposal with more than this IoU with a better one is not worth a step of the wheel. */
const MOST_OVERLAP = 0.85;

/** Gives the ladder of any superpixel. With no proposals it holds the superpixel alone. */
export function createLadders(outlines: LabelMap, proposals?: Proposals): (superpixel: number) => Ladder {
  const sizes = new Int32Array(outlines.count);
  for (let pixel = 0; pixel < outlines.labels.length; pixel++) sizes[outlines.labels[pixel]]++;
  const areaOf = (superpixels: Int32Array): number => superpixels.reduce((area, member) => area + sizes[member], 0);

  function proposalsAt(superpixel: number, { regions, scores }: Proposals): Choice[] {
    const kept: Choice[] = [];
    for (let region = 0; region < regions.count; region++) {
      if (!regionHas(regions, region, superpixel)) continue;
      const superpixels = regionMembers(regions, region);
      const area = areaOf(superpixels);
      const repeats = (better: Choice): boolean => {
        const shared = areaOf(better.superpixels.filter((member) => regionHas(regions, region, member)));
        return shared > MOST_OVERLAP * (area + better.area - shared);
      };
      if (!kept.some(repeats)) kept.push({ superpixels, area, proposal: { rank: region + 1, score: scores[region] } });
    }
    return kept;
  }

  return (superpixel) => {
    const ranked = proposals ? proposalsAt(superpixel, proposals) : [];
    if (!ranked.some(({ superpixels }) => superpixels.length === 1))
      ranked.push({ superpixels: Int32Array.of(superpixel), area: sizes[superpixel] });
    const choices = ranked.toSorted((first, second) => first.area - second.area);
    return { choices, best: choices.indexOf(ranked[0]) };
  };
}
