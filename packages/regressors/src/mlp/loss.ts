import { createMatrix, selectRegions, type Matrix } from '@depthcut/core/internal';
import { VOTE_POWERS, voteLoss, voteWeights } from '@depthcut/learn/internal';
import { fromLogits, type Prediction } from './network';
import { regionsOf, type RegionSample } from './sample';

/** Against 1 for the regions' classes. */
const OVERLAP_LOSS = 2;
const VOTE_LOSS = 1;
/** In the class loss, a region counts by size^0.35 · (0.3 + its best overlap). */
const SIZE_POWER = 0.35;
const OVERLAP_FLOOR = 0.3;

/** Some regions of one frame, in the order of the logits' rows. */
export interface Draw {
  readonly sample: RegionSample;
  readonly rows: Int32Array;
}

export interface Loss {
  readonly loss: number;
  /** At the logits. */
  readonly gradient: Matrix;
}

interface Term extends Draw, Prediction {
  readonly classWeights: Float32Array;
  readonly gradient: Matrix;
}

/** Three cross-entropies: against each region's mix of classes, its best overlap, and the pixels after the vote. */
export function frameLoss(draw: Draw, logits: Matrix, classWeights: Float32Array): Loss {
  const gradient = createMatrix(logits.rows, logits.columns);
  const term = { ...draw, ...fromLogits(logits), classWeights, gradient };
  return { loss: addClassLoss(term) + addOverlapLoss(term) + addVoteLoss(term), gradient };
}

function addClassLoss({ sample, rows, scores, classWeights, gradient }: Term): number {
  const { columns } = scores;
  const wanted = new Float32Array(rows.length * columns);
  const masses = Float32Array.from(rows, (region, row) => {
    const weight = sample.sizes[region] ** SIZE_POWER * (OVERLAP_FLOOR + sample.overlaps[region]);
    let mass = 0;
    for (let column = 0; column < columns; column++) {
      mass += wanted[row * columns + column] =
        weight * classWeights[column] * sample.classShares[region * columns + column];
    }
    return mass;
  });
  const total = masses.reduce((sum, mass) => sum + mass);
  let loss = 0;
  for (let row = 0; row < rows.length; row++) {
    for (let column = 0, at = row * columns; column < columns; column++, at++) {
      gradient.values[row * gradient.columns + column] += (masses[row] * scores.values[at] - wanted[at]) / total;
      if (wanted[at] > 0) loss -= (wanted[at] / total) * Math.log(scores.values[at]);
    }
  }
  return loss;
}

function addOverlapLoss({ sample, rows, quality, gradient }: Term): number {
  const share = OVERLAP_LOSS / rows.length;
  return quality.reduce((loss, predicted, row) => {
    const overlap = sample.overlaps[rows[row]];
    gradient.values[(row + 1) * gradient.columns - 1] += share * (predicted - overlap);
    return loss - share * (overlap * Math.log(predicted) + (1 - overlap) * Math.log(1 - predicted));
  }, 0);
}

function addVoteLoss({ sample, rows, scores, quality, classWeights, gradient }: Term): number {
  const { columns } = scores;
  const { cells } = sample;
  const weighted = sample.amounts.map((amount, entry) => amount * classWeights[cells[entry] % columns]);
  const share = VOTE_LOSS / weighted.reduce((sum, amount) => sum + amount);
  const sizes = Float32Array.from(rows, (region) => sample.sizes[region]);
  const weights = voteWeights(quality, sizes, VOTE_POWERS);
  const voters = selectRegions(regionsOf(sample), rows);
  const { loss, scoreGradient, weightGradient } = voteLoss(voters, scores, weights, { cells, amounts: weighted });

  for (let row = 0; row < rows.length; row++) {
    const first = row * columns;
    let expected = 0;
    for (let at = first; at < first + columns; at++) expected += scores.values[at] * scoreGradient.values[at];
    for (let column = 0, at = first; column < columns; column++, at++) {
      gradient.values[row * gradient.columns + column] +=
        share * scores.values[at] * (scoreGradient.values[at] - expected);
    }
    const weightPerLogit = VOTE_POWERS.quality * weights[row] * (1 - quality[row]);
    gradient.values[row * gradient.columns + columns] += share * weightGradient[row] * weightPerLogit;
  }
  return share * loss;
}
