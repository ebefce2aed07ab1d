/** How one axis is resampled: `count` rows of source indices and of weights, with a column per target pixel. */
export interface Taps {
  readonly count: number;
  readonly indices: Int32Array;
  readonly weights: Float32Array;
}

/** Kernels read four columns at a time. */
const PADDING = 3;
const ROUNDING = 1e-9;

/**
 * Area averaging when shrinking and linear interpolation when enlarging: both are a box as wide as the larger pixel.
 * The tap nearest the centre comes first. Source pixels within `margin` of either end are replaced by the next one in.
 */
export function axisTaps(source: number, target: number, margin = 0): Taps {
  const ratio = source / target;
  const span = Math.max(ratio, 1);
  const count = Number.isInteger(ratio) ? ratio : Math.ceil(span) + 1;
  const indices = new Int32Array(count * target + PADDING);
  const weights = new Float32Array(count * target + PADDING);
  for (let pixel = 0; pixel < target; pixel++) {
    const centre = (pixel + 0.5) * ratio;
    const start = centre - span / 2;
    const first = Math.floor(start + ROUNDING);
    for (let tap = 0; tap < count; tap++) {
      const index = first + ((Math.floor(centre) - first + tap) % count);
      const overlap = Math.min(index + 1, start + span) - Math.max(index, start);
      indices[tap * target + pixel] = Math.min(Math.max(index, margin), source - 1 - margin);
      weights[tap * target + pixel] = Math.max(overlap, 0) / span;
    }
  }
  return { count, indices, weights };
}

/** The source pixel under the centre of each target pixel. */
export function nearestIndices(source: number, target: number): Int32Array {
  return axisTaps(source, target).indices.subarray(0, target);
}
