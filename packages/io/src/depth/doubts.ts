// Why a depth map is refused, and what to give instead.
import { COMMON_DEPTH_UNITS, sampleDepth, USUAL_DISTANCES } from '@depthcut/core/internal';
import type { Calibration } from '../cameras/calibration';
import { isFloat } from '../images/raster';
import { fileError } from '../input-file';
import { looksRotated, type DepthEncoding } from './encoding';
import { EXPORT_ADVICE, type MetricDepth, type StoredDepth } from './stored-depth';

/** The unit that comes nearest to this median is suggested within a factor of ten, and others within four. */
const TYPICAL_DISTANCE = 1.8;

/** Throws if the numbers are a picture of distances, or distances in an encoding that nobody named. */
export function checkMeasured(
  stored: StoredDepth,
  { metres, unit, median }: MetricDepth,
  { encoding, isConfirmed }: { encoding?: DepthEncoding; isConfirmed: boolean },
): void {
  if (stored.values.BYTES_PER_ELEMENT === 1 && !isConfirmed) {
    throw fileError(
      stored,
      `is an 8-bit ${stored.format}: a preview, not measured depth. ${EXPORT_ADVICE} ` +
        'If its 256 steps are distances after all, give their size with --depth-unit.',
    );
  }
  if (!encoding && unit.metres === 0.001 && median > USUAL_DISTANCES[1] / 2 && looksRotated(stored.values)) {
    throw fileError(
      stored,
      `its bits look rotated, as SUN's are, and as they stand the median distance is ${roughly(median)} m. ` +
        'Give --depth-encoding sun, or --depth-encoding plain if that distance is right.',
    );
  }
  if (unit.source === 'assumed' && isFloat(stored.values) && median <= 1 && looksNormalised(metres)) {
    throw fileError(
      stored,
      'its numbers end at exactly 1, as those of a z-buffer or of normalised depth do, which are no distances. ' +
        'Save linear depth in metres; if it is, give --depth-unit 1.',
    );
  }
}

/** Many values up to 1, where they either pile up or have come all the way from 0. */
function looksNormalised(values: Float32Array): boolean {
  const sample = sampleDepth(values);
  const isPiledUp = sample[Math.floor(0.99 * sample.length)] === 1;
  if (sample[sample.length - 1] > 1 || !(isPiledUp || sample[0] < 0.02) || new Set(sample).size < 32) return false;
  return values.includes(1) && values.every((value) => value <= 1);
}

export function emptyError(stored: StoredDepth): Error {
  const isNegative = stored.values.some((value) => value < -0.01 && value > -Infinity && value !== -1);
  if (isNegative)
    return fileError(stored, "holds only negative depth, as along OpenGL's z. Save it with the sign turned.");
  return fileError(stored, 'holds no depth: every pixel is 0, not a number or a code for "nothing here".');
}

export function rivalsError(stored: StoredDepth, readings: MetricDepth[], { name }: Calibration): Error {
  const choices = readings.map(({ unit, median }) => `--depth-unit ${unit.metres} (a median of ${roughly(median)} m)`);
  return fileError(stored, `${name ?? 'the camera'} leaves two units open. Give ${choices.join(' or ')}.`);
}

/** `mayBeRight`: the unit would be taken if it were given as an option. */
export function doubtError(stored: StoredDepth, { unit, median }: MetricDepth, mayBeRight: boolean): Error {
  return fileError(
    stored,
    `with ${unit.source === 'assumed' ? 'the assumed' : 'the'} unit of ${unit.metres} m, the median distance is ` +
      `${roughly(median)} m. ${unitAdvice(median / unit.metres)}` +
      (mayBeRight ? ` If the distance is right, give --depth-unit ${unit.metres}.` : ''),
  );
}

function unitAdvice(storedMedian: number): string {
  const oddness = ({ metres }: { metres: number }): number =>
    Math.abs(Math.log((storedMedian * metres) / TYPICAL_DISTANCE));
  const byOddness = COMMON_DEPTH_UNITS.toSorted((first, second) => oddness(first) - oddness(second));
  const isLikely = (unit: { metres: number }, rank: number): boolean => oddness(unit) < Math.log(rank === 0 ? 10 : 4);
  const likely = byOddness
    .filter(isLikely)
    .map(({ metres, meaning }) => `--depth-unit ${metres} (${meaning}: ${roughly(storedMedian * metres)} m)`);
  if (likely.length === 0) return 'Give the metres in one stored step with --depth-unit.';
  return `The likely unit is ${likely.join(' or ')}.`;
}

function roughly(value: number): number {
  return Number(value.toPrecision(3));
}
