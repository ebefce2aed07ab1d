// In a model that was extended, only the dense scores have learned the new classes and the corrections.
import type { Matrix, RegionScores, Superpixels } from '@depthcut/core/internal';
import { sumOverRegions, toMeans } from '@depthcut/kernels/internal';
import { regionSizes, rowSums } from '@depthcut/learn/internal';

/** Below this, two scores count as equal. So a class that had none takes its new one as it is. */
const NEGLIGIBLE = 1e-3;

/** The scores that the model gave before, each changed by the factor by which its dense score changed. */
export function applyChange(joined: Matrix, before: Matrix, after: Matrix): Matrix {
  const totals = rowSums(joined);
  const values = joined.values.map((score, at) => {
    const share = score / totals[Math.floor(at / joined.columns)];
    return ((share + NEGLIGIBLE) * after.values[at]) / (before.values[at] + NEGLIGIBLE);
  });
  return { ...joined, values };
}

/** Each region takes the mean of its superpixels' final shares, so that it can found an object of a new class. */
export function rescoreRegions(scored: RegionScores, shares: Matrix, { sizes }: Superpixels): RegionScores {
  const weighted = {
    ...shares,
    values: shares.values.map((share, at) => share * sizes[Math.floor(at / shares.columns)]),
  };
  const areas = Int32Array.from(regionSizes(scored.regions, sizes));
  return { ...scored, scores: toMeans(sumOverRegions(weighted, scored.regions), areas) };
}
