// Splits each class's superpixels into objects, so that two chairs that touch stay two.
import { regionMembers, rowOf, type ClassList, type RegionScores, type Superpixels } from '@depthcut/core/internal';
import type { Decision, FoundObject } from '../labelling';

/** A region founds an object if this share of it is of the region's class and not yet taken. */
const LEAST_FREE_SHARE = 0.7;
/** A region predicted to overlap its object less than this is taken for a part of one. */
const LEAST_QUALITY = 0.3;
/** The quality assumed for an area that no region explains. */
const UNEXPLAINED_QUALITY = 0.15;
/** With no regions, a score is the certainty to this power, which is near the chance that the area is one whole object. */
const DENSE_POWER = 3;
const FREE = -1;

interface Seed {
  readonly column: number;
  readonly quality: number;
  readonly superpixels: number[];
}

export interface ObjectInputs extends Omit<Decision, 'objects'> {
  readonly superpixels: Superpixels;
  readonly classes: ClassList;
  readonly regions?: RegionScores;
}

/** The best regions claim superpixels first. The rest join an object of their class that they touch, or form their own. */
export function findObjects(inputs: ObjectInputs, leastShare: number): FoundObject[] {
  const { columns, confidence, superpixels, classes } = inputs;
  const owners = new Int32Array(superpixels.count).fill(FREE);
  const seeds = inputs.regions ? claimByRegions(inputs, inputs.regions, owners) : [];
  const claimed = seeds.flatMap((seed) => seed.superpixels);
  spread(inputs, seeds, owners, claimed);
  columns.forEach((column, superpixel) => {
    if (owners[superpixel] !== FREE || !classes[column]?.object) return;
    owners[superpixel] = seeds.push({ column, quality: UNEXPLAINED_QUALITY, superpixels: [superpixel] }) - 1;
    spread(inputs, seeds, owners, [superpixel]);
  });

  return seeds.flatMap(({ column, quality, superpixels: members }) => {
    const size = members.reduce((sum, member) => sum + superpixels.sizes[member], 0);
    const certainty = members.reduce((sum, member) => sum + superpixels.sizes[member] * confidence[member], 0) / size;
    const score = inputs.regions ? certainty * quality : certainty ** DENSE_POWER;
    return size < leastShare * superpixels.labels.length ? [] : { column, score, superpixels: members };
  });
}

function claimByRegions(
  { columns, superpixels, classes }: ObjectInputs,
  scored: RegionScores,
  owners: Int32Array,
): Seed[] {
  const { regions, scores } = scored;
  const candidates = Array.from({ length: regions.count }, (_, region) => {
    const row = rowOf(scores, region);
    const best = row.reduce((peak, score) => Math.max(peak, score));
    const quality = scored.quality?.[region] ?? best;
    return { region, column: row.indexOf(best), quality, rank: quality * Math.sqrt(best) };
  }).filter(({ column, quality }) => classes[column].object && quality >= LEAST_QUALITY);

  const seeds: Seed[] = [];
  const buffer = new Int32Array(regions.superpixelCount);
  const sizeOf = (members: Int32Array): number => members.reduce((sum, member) => sum + superpixels.sizes[member], 0);
  for (const { region, column, quality } of candidates.sort((a, b) => b.rank - a.rank)) {
    const members = regionMembers(regions, region, buffer);
    const free = members.filter((member) => owners[member] === FREE && columns[member] === column);
    if (free.length === 0 || sizeOf(free) < LEAST_FREE_SHARE * sizeOf(members)) continue;
    for (const member of free) owners[member] = seeds.length;
    seeds.push({ column, quality, superpixels: [...free] });
  }
  return seeds;
}

/** Grows the objects that own `front` outwards, breadth first, over free superpixels of their class. */
function spread({ columns, superpixels }: ObjectInputs, seeds: Seed[], owners: Int32Array, front: number[]): void {
  const { offsets, neighbour } = superpixels.adjacency;
  for (const superpixel of front) {
    for (let slot = offsets[superpixel]; slot < offsets[superpixel + 1]; slot++) {
      const next = neighbour[slot];
      if (owners[next] !== FREE || columns[next] !== columns[superpixel]) continue;
      owners[next] = owners[superpixel];
      seeds[owners[next]].superpixels.push(next);
      front.push(next);
    }
  }
}
