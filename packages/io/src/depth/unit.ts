import { ConfigError } from '@depthcut/core';
import { withArena } from '@depthcut/kernels';
import type { Samples } from '../images/raster';
import { fileError } from '../input-file';
import { kernels } from '../kernels';
import { EXPORT_ADVICE, type StoredDepth } from './stored-depth';

/** `sun`: SUN3D and SUN RGB-D, whose 16-bit millimetres are rotated left by three bits. */
export const DEPTH_ENCODINGS = ['plain', 'sun'] as const;
export type DepthEncoding = (typeof DEPTH_ENCODINGS)[number];

export interface DepthUnit {
  /** What one stored step is worth. */
  readonly metres: number;
  readonly source: 'option' | 'camera' | 'assumed';
}

export interface MetricDepth {
  /** 0 where nothing was measured. */
  readonly metres: Float32Array;
  readonly unit: DepthUnit;
  /** In metres, over the measured pixels. */
  readonly median: number;
  readonly warnings: readonly string[];
}

/** Metres. A median outside this range casts doubt on an assumed unit; one far outside it, on a stated unit too. */
const PLAUSIBLE = { near: 0.1, far: 8 };
const FAR_OUTSIDE = 10;
/** The unit that comes nearest to this median is suggested within a factor of ten, and others within four. */
const TYPICAL_DISTANCE = 1.8;
const SAMPLE_SIZE = 4096;
const COMMON_UNITS = [
  { metres: 1, meaning: 'metres' },
  { metres: 0.01, meaning: 'centimetres' },
  { metres: 0.001, meaning: 'millimetres' },
  { metres: 0.00025, meaning: 'RealSense L515' },
  { metres: 0.0002, meaning: 'TUM, 5,000 steps a metre' },
  { metres: 0.0001, meaning: 'RealSense D405' },
];

export function toMetres(stored: StoredDepth, stated?: DepthUnit, encoding?: DepthEncoding): MetricDepth {
  const unit = stated ?? { metres: stored.values instanceof Float32Array ? 1 : 0.001, source: 'assumed' };
  if (!(unit.metres > 0 && Number.isFinite(unit.metres))) {
    throw new ConfigError(`The depth unit must be a positive number of metres, such as 0.001, not ${unit.metres}.`);
  }
  if (stored.values instanceof Uint8Array && unit.source !== 'option') {
    throw fileError(
      stored,
      `is an 8-bit ${stored.format}: a preview, not measured depth. ${EXPORT_ADVICE} ` +
        'If its 256 steps are distances after all, give their size with --depth-unit.',
    );
  }
  const values = encoding === 'sun' ? unrotate(stored) : stored.values;
  const metres = scale(values, unit.metres);
  const median = medianDistance(metres);
  if (median === undefined) throw fileError(stored, 'holds no depth: every pixel is 0 or not a number.');

  const leeway = unit.source === 'assumed' ? 1 : FAR_OUTSIDE;
  const plausible = median >= PLAUSIBLE.near / leeway && median <= PLAUSIBLE.far * leeway;
  const rotated = !encoding && unit.metres === 0.001 && median > PLAUSIBLE.far / 2 && looksRotated(values);
  if (plausible && !rotated) return { metres, unit, median, warnings: [] };
  const doubt =
    `with ${stated ? 'the' : 'the assumed'} unit of ${unit.metres} m, the median distance is ${roughly(median)} m. ` +
    (rotated ? "Its bits look rotated, as SUN's are: give --depth-encoding sun." : unitAdvice(median / unit.metres));
  if (unit.source !== 'option' && !plausible)
    throw fileError(stored, `${doubt} If the distance is right, give --depth-unit ${unit.metres}.`);
  return { metres, unit, median, warnings: [`${stored.name}: ${doubt}`] };
}

function scale(values: Samples, unit: number): Float32Array {
  return withArena((arena) => {
    const metres = arena.allocate(values.length);
    arena.view(Float32Array, metres, values.length).set(values);
    kernels().scaleDepth(metres, values.length, unit);
    return arena.take(Float32Array, metres, values.length);
  });
}

/** A few thousand of the values above 0. */
function evenSample(values: Samples): number[] {
  const sample: number[] = [];
  const stride = Math.floor(values.length / SAMPLE_SIZE) | 1;
  for (let pixel = 0; pixel < values.length; pixel += stride) if (values[pixel] > 0) sample.push(values[pixel]);
  return sample;
}

/** From an even sample of the measured pixels, or from all of them where they are few. */
function medianDistance(metres: Float32Array): number | undefined {
  const sample = evenSample(metres);
  const measured = sample.length < SAMPLE_SIZE / 16 ? metres.filter((value) => value > 0) : new Float32Array(sample);
  return measured.sort().at(measured.length >> 1);
}

function unrotate(stored: StoredDepth): Uint16Array {
  if (!(stored.values instanceof Uint16Array)) throw fileError(stored, 'is not 16-bit, as the "sun" encoding is.');
  return stored.values.map((value) => (value >> 3) | (value << 13));
}

/** Rotated millimetres have their three lowest bits clear, up to 8 m. */
function looksRotated(values: Samples): boolean {
  if (!(values instanceof Uint16Array)) return false;
  const distinct = [...new Set(evenSample(values))];
  return distinct.length >= 32 && distinct.filter((value) => value % 8 <= 1).length > 0.95 * distinct.length;
}

function unitAdvice(storedMedian: number): string {
  const oddness = ({ metres }: { metres: number }): number =>
    Math.abs(Math.log((storedMedian * metres) / TYPICAL_DISTANCE));
  const byOddness = COMMON_UNITS.toSorted((first, second) => oddness(first) - oddness(second));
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
