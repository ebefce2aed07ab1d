// Class scores per superpixel from each kind of evidence: a row per superpixel and a column per class.
import type { DenseScores, Matrix, RegionScores, Superpixels } from '@depthcut/core/internal';
import { cellsUnder } from '@depthcut/geometry/internal';
import { sumByGroup, toMeans } from '@depthcut/kernels/internal';
import { regionSizes, vote, voteWeights, type VotePowers } from '@depthcut/learn/internal';

/** A superpixel that no region holds takes the scores of the nearest one that has some. */
export function scoresFromRegions(scored: RegionScores, superpixels: Superpixels, powers: VotePowers): Matrix {
  const { regions, quality = new Float32Array(regions.count).fill(1) } = scored;
  const weights = voteWeights(quality, regionSizes(regions, superpixels.sizes), powers);
  const { scores, totals } = vote(regions, scored.scores, weights);

  const { offsets, neighbour } = superpixels.adjacency;
  const known = Uint8Array.from(totals, (total) => Number(total > 0));
  const front = [...known.keys()].filter((superpixel) => known[superpixel]);
  for (const source of front) {
    for (let slot = offsets[source]; slot < offsets[source + 1]; slot++) {
      const next = neighbour[slot];
      if (known[next]) continue;
      known[next] = 1;
      scores.values.copyWithin(next * scores.columns, source * scores.columns, (source + 1) * scores.columns);
      front.push(next);
    }
  }
  return scores;
}

/** The mean over each superpixel's pixels of the cell that they lie in. */
export function scoresFromGrid(dense: DenseScores, { count, width, height, labels, sizes }: Superpixels): Matrix {
  return toMeans(sumByGroup(dense.scores, labels, count, cellsUnder(dense, { width, height })), sizes);
}

/** Keeps one source's zero from overruling all the others. */
const LEAST_SCORE = 1e-6;

/** The geometric mean to the power of `sharpness`, with each source counting by its weight. */
export function joinScores(sources: readonly { scores: Matrix; weight: number }[], sharpness = 1): Matrix {
  const [{ scores: first }] = sources;
  if (sources.length === 1 && sharpness === 1) return first;
  const total = sources.reduce((sum, { weight }) => sum + weight, 0) / sharpness;
  const means = new Float32Array(first.values.length);
  for (const { scores, weight } of sources) {
    const [{ values }, share] = [scores, weight / total];
    for (let at = 0; at < means.length; at++) means[at] += share * Math.log(values[at] + LEAST_SCORE);
  }
  for (let at = 0; at < means.length; at++) means[at] = Math.exp(means[at]);
  return { ...first, values: means };
}
