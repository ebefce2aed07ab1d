// Class scores per superpixel from each kind of evidence: a row per superpixel and a column per class.
import { createMatrix, type DenseScores, type Matrix, type RegionScores, type Superpixels } from '@depthcut/core';
import { regionSizes, vote, voteWeights, type VotePowers } from '@depthcut/learn';

/** A superpixel that no region holds takes the scores of the nearest one that has some. */
export function scoresFromRegions(scored: RegionScores, superpixels: Superpixels, powers: VotePowers): Matrix {
  const { regions, quality = new Float32Array(regions.count).fill(1) } = scored;
  const { scores, totals } = vote(
    regions,
    scored.scores,
    voteWeights(quality, regionSizes(regions, superpixels.sizes), powers),
  );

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
  const { columns, values } = dense.scores;
  const means = createMatrix(count, columns);
  const cellColumns = new Int32Array(width).map((_, x) => ((x + 0.5) * dense.width) / width);
  for (let y = 0; y < height; y++) {
    const cellRow = Math.floor(((y + 0.5) * dense.height) / height) * dense.width;
    for (let x = 0; x < width;) {
      const [first, superpixel, cell] = [x, labels[y * width + x], cellColumns[x]];
      while (x < width && labels[y * width + x] === superpixel && cellColumns[x] === cell) x++;
      const share = (x - first) / sizes[superpixel];
      for (let column = 0; column < columns; column++) {
        means.values[superpixel * columns + column] += share * values[(cellRow + cell) * columns + column];
      }
    }
  }
  return means;
}

/** Keeps one source's zero from overruling all the others. */
const LEAST_SCORE = 1e-6;

/** The geometric mean, with each source counting by its weight. */
export function joinScores(sources: readonly { scores: Matrix; weight: number }[]): Matrix {
  const [{ scores: first }] = sources;
  if (sources.length === 1) return first;
  const total = sources.reduce((sum, { weight }) => sum + weight, 0);
  const meanLog = (at: number): number =>
    sources.reduce((sum, { scores, weight }) => sum + weight * Math.log(scores.values[at] + LEAST_SCORE), 0) / total;
  return { ...first, values: first.values.map((_, at) => Math.exp(meanLog(at))) };
}
