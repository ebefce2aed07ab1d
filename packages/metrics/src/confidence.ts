import { sum, type Truth } from '@depthcut/core/internal';

/** A frame's labelled pixels in bands of confidence: how many, how many of them right, and their summed confidence. */
export type ConfidenceTally = Readonly<Record<'pixels' | 'right' | 'confidence', Float64Array>>;

const BANDS = 15;

export function tallyConfidence(
  predicted: ArrayLike<number>,
  confidence: ArrayLike<number>,
  truth: Truth,
): ConfidenceTally {
  const tally = {
    pixels: new Float64Array(BANDS),
    right: new Float64Array(BANDS),
    confidence: new Float64Array(BANDS),
  };
  const { labels } = truth;
  for (let pixel = 0; pixel < labels.length; pixel++) {
    if (labels[pixel] === 0) continue;
    const band = Math.min(Math.floor(confidence[pixel] * BANDS), BANDS - 1);
    tally.pixels[band]++;
    tally.confidence[band] += confidence[pixel];
    if (predicted[pixel] === labels[pixel]) tally.right[band]++;
  }
  return tally;
}

/** Expected calibration error: how far a band's mean confidence lies from its share of right pixels, averaged by size. */
export function calibrationError(tallies: readonly ConfidenceTally[]): number {
  const gaps = Array.from({ length: BANDS }, (_, band) =>
    Math.abs(sum(tallies.map(({ right, confidence }) => right[band] - confidence[band]))),
  );
  return sum(gaps) / sum(tallies.map(({ pixels }) => sum([...pixels])));
}
