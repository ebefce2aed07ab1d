import { regionMembers, rowOf, type Adjacency, type RegionScores } from '@depthcut/core/internal';
import { regionSizes } from '@depthcut/learn/internal';
import type { Decision } from '../labelling';

export type Painting = Omit<Decision, 'objects'>;

const BARE = -1;

/**
 * Each region takes the class that scores highest. The most confident `share` of them are painted from the largest to
 * the smallest, so that small things show on large ones. Where these leave a superpixel bare, the most confident of the
 * other regions shows. `sizes` has each superpixel's pixels.
 */
export function paintRegions({ regions, scores }: RegionScores, sizes: ArrayLike<number>, share: number): Painting {
  const areas = regionSizes(regions, sizes);
  const ranked = Array.from({ length: regions.count }, (_, region) => {
    const row = rowOf(scores, region);
    const score = row.reduce((best, value) => Math.max(best, value));
    return { region, score, column: row.indexOf(score) };
  }).sort((first, second) => second.score - first.score);
  const kept = Math.ceil(share * ranked.length);
  const topmostFirst = ranked.slice(0, kept).sort((first, second) => areas[first.region] - areas[second.region]);

  const columns = new Int32Array(regions.superpixelCount).fill(BARE);
  const confidence = new Float32Array(regions.superpixelCount);
  const buffer = new Int32Array(regions.superpixelCount);
  for (const { region, score, column } of [...topmostFirst, ...ranked.slice(kept)]) {
    for (const superpixel of regionMembers(regions, region, buffer)) {
      if (columns[superpixel] !== BARE) continue;
      columns[superpixel] = column;
      confidence[superpixel] = score;
    }
  }
  return { columns, confidence };
}

/** A superpixel that no region holds takes the class of the nearest painted one, with no confidence. */
export function fillBare({ columns }: Painting, { offsets, neighbour }: Adjacency): void {
  const front = [...columns.keys()].filter((superpixel) => columns[superpixel] !== BARE);
  for (const source of front) {
    for (let slot = offsets[source]; slot < offsets[source + 1]; slot++) {
      if (columns[neighbour[slot]] !== BARE) continue;
      columns[neighbour[slot]] = columns[source];
      front.push(neighbour[slot]);
    }
  }
}
