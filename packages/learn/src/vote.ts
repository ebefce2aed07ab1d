// Each superpixel averages the class scores of the regions that hold it.
import { createMatrix, transposeRegions, type Matrix, type RegionSet } from '@depthcut/core/internal';
import { sumOverRegions } from '@depthcut/kernels';

export interface Vote {
  /** A row per superpixel and a column per class. Zero where no region holds the superpixel. */
  readonly scores: Matrix;
  /** The weights that each superpixel's voters add up to. */
  readonly totals: Float32Array;
}

export interface VotePowers {
  readonly quality: number;
  readonly size: number;
}

/** What regressors train for, and what the resolver uses by default. */
export const VOTE_POWERS: VotePowers = { quality: 1, size: 0.3 };

/** Even the worst region counts a little, so that a superpixel that only it holds has a vote. */
const LEAST_QUALITY = 1e-3;

/** Regions that are likely whole objects count more, and large ones less. */
export function voteWeights(quality: Float32Array, sizes: Float32Array, powers: VotePowers): Float32Array {
  return quality.map(
    (value, region) => Math.max(value, LEAST_QUALITY) ** powers.quality / Math.max(sizes[region], 1) ** powers.size,
  );
}

/** The pixels in each region. */
export function regionSizes(regions: RegionSet, superpixelSizes: ArrayLike<number>): Float32Array {
  return sumOverRegions(
    { rows: regions.superpixelCount, columns: 1, values: Float32Array.from(superpixelSizes) },
    regions,
  ).values;
}

export function vote(regions: RegionSet, regionScores: Matrix, weights: Float32Array): Vote {
  const { columns } = regionScores;
  const stride = columns + 1;
  const weighted = createMatrix(regions.count, stride);
  for (let region = 0; region < regions.count; region++) {
    for (let column = 0; column < columns; column++) {
      weighted.values[region * stride + column] = weights[region] * regionScores.values[region * columns + column];
    }
    weighted.values[region * stride + columns] = weights[region];
  }
  const sums = sumOverRegions(weighted, transposeRegions(regions)).values;
  const scores = createMatrix(regions.superpixelCount, columns);
  const totals = new Float32Array(scores.rows);
  for (let superpixel = 0; superpixel < scores.rows; superpixel++) {
    totals[superpixel] = sums[superpixel * stride + columns];
    const share = totals[superpixel] > 0 ? 1 / totals[superpixel] : 0;
    for (let column = 0; column < columns; column++) {
      scores.values[superpixel * columns + column] = share * sums[superpixel * stride + column];
    }
  }
  return { scores, totals };
}

/** Labelled pixels as a list: `amounts[i]` lies in cell `cells[i]` of a matrix with a column per class. */
export interface CellAmounts {
  readonly cells: Int32Array;
  readonly amounts: Float32Array;
}

export interface VoteLoss {
  readonly loss: number;
  readonly scoreGradient: Matrix;
  readonly weightGradient: Float32Array;
}

/** Keeps the logarithm, and so the gradient, bounded where a class gets no vote. */
const LEAST_SCORE = 1e-4;

/** The cross-entropy −Σ amount·ln(voted score), and its gradient. Superpixels that no region holds are left out. */
export function voteLoss(
  regions: RegionSet,
  regionScores: Matrix,
  weights: Float32Array,
  truth: CellAmounts,
): VoteLoss {
  const { columns } = regionScores;
  const stride = columns + 1;
  const { scores, totals } = vote(regions, regionScores, weights);

  // Per superpixel: the gradient at each class's weighted sum and, in the last column, at the total weight.
  const pulls = createMatrix(scores.rows, stride);
  let loss = 0;
  truth.cells.forEach((cell, entry) => {
    const superpixel = Math.floor(cell / columns);
    if (totals[superpixel] === 0) return;
    const score = scores.values[cell] + LEAST_SCORE;
    const pull = -truth.amounts[entry] / (score * totals[superpixel]);
    loss -= truth.amounts[entry] * Math.log(score);
    pulls.values[superpixel * stride + (cell % columns)] += pull;
    pulls.values[superpixel * stride + columns] -= pull * scores.values[cell];
  });

  const sums = sumOverRegions(pulls, regions).values;
  const scoreGradient = createMatrix(regions.count, columns);
  const weightGradient = weights.map((weight, region) => {
    let gradient = sums[region * stride + columns];
    for (let column = 0; column < columns; column++) {
      scoreGradient.values[region * columns + column] = weight * sums[region * stride + column];
      gradient += regionScores.values[region * columns + column] * sums[region * stride + column];
    }
    return gradient;
  });
  return { loss, scoreGradient, weightGradient };
}
