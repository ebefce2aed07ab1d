// The boundary benchmark of Martin, Fowlkes and Malik (2004), with the summary figures of Arbeláez et al. (2011).
import { sum, type Truth } from '@depthcut/core/internal';
import { LineTracer } from './line-tracer';
import { PixelMatcher } from './pixel-matcher';
import { trueBoundaries } from './true-boundaries';

/** How far off a boundary may be, as a share of the diagonal: the usual value for NYU, 8.8 pixels at 640×480. */
const TOLERANCE = 0.011;

const THRESHOLDS = Array.from({ length: 99 }, (_, index) => (index + 1) / 100);

/** Points tried between two thresholds for the best F, and between recall 0 and 1 for the average precision. */
const SUBDIVISIONS = 100;

/** Pixel counts. The lists have an entry per threshold. */
export interface BoundaryTally {
  readonly wanted: number;
  readonly found: readonly number[];
  readonly matched: readonly number[];
}

export interface BoundaryPoint {
  readonly threshold: number;
  readonly precision: number;
  readonly recall: number;
}

export interface BoundaryScores {
  /** The F-measure at the best threshold for all frames. */
  readonly ods: number;
  /** The F-measure when each frame has its own best threshold. */
  readonly ois: number;
  readonly averagePrecision: number;
  /** The threshold of `ods`. */
  readonly threshold: number;
  readonly curve: readonly BoundaryPoint[];
}

function prepare(
  strength: Float32Array,
  truth: Truth,
): { wanted: Int32Array; tracer: LineTracer; matcher: PixelMatcher } {
  const tolerance = TOLERANCE * Math.hypot(truth.width, truth.height);
  const { boundary, unknown } = trueBoundaries(truth, tolerance);
  const wanted = new LineTracer(boundary, unknown, truth).trace(1);
  const tracer = new LineTracer(strength, unknown, truth);
  return { wanted, tracer, matcher: new PixelMatcher(wanted, tracer.width, truth.height + 2, tolerance) };
}

/** The pixels, numbered as the truth's, of the true and the found lines at one threshold, and those left unmatched. */
export function matchBoundaries(
  strength: Float32Array,
  truth: Truth,
  threshold: number,
): Record<'wanted' | 'found' | 'missed' | 'spurious', Int32Array> {
  const { wanted, tracer, matcher } = prepare(strength, truth);
  const found = tracer.trace(Math.fround(threshold));
  matcher.match(found, tracer.mask);
  return {
    wanted: tracer.withoutMargin(wanted),
    found: tracer.withoutMargin(found),
    missed: tracer.withoutMargin(wanted.filter((_, target) => !matcher.hasPixel(target))),
    spurious: tracer.withoutMargin(found.filter((pixel) => !matcher.hasTarget(pixel))),
  };
}

/** `strength` is 0 to 1 at each of the truth's pixels. At each threshold it is thinned, and matched with the true lines. */
export function tallyBoundaries(strength: Float32Array, truth: Truth): BoundaryTally {
  const { wanted, tracer, matcher } = prepare(strength, truth);
  const found: number[] = [];
  const matched: number[] = [];
  for (const threshold of THRESHOLDS) {
    const lines = tracer.trace(Math.fround(threshold));
    found.push(lines.length);
    matched.push(matcher.match(lines, tracer.mask));
  }
  return { wanted: wanted.length, found, matched };
}

type Rates = Omit<BoundaryPoint, 'threshold'>;

function fMeasure({ precision, recall }: Rates): number {
  return precision + recall === 0 ? 0 : (2 * precision * recall) / (precision + recall);
}

/** Over the frames' summed counts, each frame's taken at the threshold that `stepOf` picks. */
function rates(tallies: readonly BoundaryTally[], stepOf: (tally: BoundaryTally) => number): Rates {
  const steps = tallies.map(stepOf);
  const matched = sum(tallies.map((tally, frame) => tally.matched[steps[frame]]));
  const found = sum(tallies.map((tally, frame) => tally.found[steps[frame]]));
  return { precision: matched / (found || 1), recall: matched / sum(tallies.map(({ wanted }) => wanted)) };
}

function bestStep({ wanted, found, matched }: BoundaryTally): number {
  const measures = matched.map((count, step) => (2 * count) / (wanted + found[step] || 1));
  // Of equal ones the last, which finds the least.
  return measures.lastIndexOf(Math.max(...measures));
}

function between(first: BoundaryPoint, second: BoundaryPoint, share: number): BoundaryPoint {
  const mix = (name: keyof BoundaryPoint): number => first[name] + share * (second[name] - first[name]);
  return { threshold: mix('threshold'), precision: mix('precision'), recall: mix('recall') };
}

/** The mean precision at recall 0.01, 0.02 … 1, linear between the curve's points and 0 beyond its highest recall. */
function averagePrecision(curve: readonly BoundaryPoint[]): number {
  const rising = curve
    .filter(({ recall }) => recall > 0)
    .sort((a, b) => a.recall - b.recall || b.precision - a.precision);
  const precisions = Array.from({ length: SUBDIVISIONS }, (_, index) => {
    const recall = (index + 1) / SUBDIVISIONS;
    const next = rising.findIndex((point) => point.recall >= recall);
    if (next <= 0) return next < 0 ? 0 : rising[0].precision;
    const [low, high] = [rising[next - 1], rising[next]];
    return between(low, high, (recall - low.recall) / (high.recall - low.recall)).precision;
  });
  return sum(precisions) / SUBDIVISIONS;
}

/** All figures are NaN if no frame has a true boundary. */
export function scoreBoundaries(tallies: readonly BoundaryTally[]): BoundaryScores {
  const curve = THRESHOLDS.map((threshold, step) => ({ threshold, ...rates(tallies, () => step) }));
  if (tallies.every(({ wanted }) => wanted === 0))
    return { ods: NaN, ois: NaN, averagePrecision: NaN, threshold: NaN, curve };
  const finer = curve
    .slice(1)
    .flatMap((point, step) =>
      Array.from({ length: SUBDIVISIONS + 1 }, (_, part) => between(curve[step], point, part / SUBDIVISIONS)),
    );
  const best = finer.reduce((most, point) => (fMeasure(point) > fMeasure(most) ? point : most));
  return {
    ods: fMeasure(best),
    ois: fMeasure(rates(tallies, bestStep)),
    averagePrecision: averagePrecision(curve),
    threshold: best.threshold,
    curve,
  };
}
