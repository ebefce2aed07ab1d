import { sampleDepth } from '@depthcut/core/internal';
import { isFloat, type Samples } from '../images/raster';
import { fileError } from '../input-file';
import type { StoredDepth } from './stored-depth';

/** `sun`: SUN3D and SUN RGB-D, whose 16-bit millimetres are rotated left by three bits. */
export const DEPTH_ENCODINGS = ['plain', 'sun'] as const;
export type DepthEncoding = (typeof DEPTH_ENCODINGS)[number];

/** Fewer distinct numbers show no pattern. */
const LEAST_DISTINCT = 32;
const SAMPLE_SIZE = 512;

/** The stored steps in their plain form. Floats have no other, whatever their camera's integers have. */
export function decodeSteps(stored: StoredDepth, encoding?: DepthEncoding): Samples {
  const { values } = stored;
  if (encoding !== 'sun' || isFloat(values)) return values;
  if (!(values instanceof Uint16Array)) throw fileError(stored, 'is not 16-bit, as the "sun" encoding is.');
  if ((rotatedShare(values) ?? 1) < 0.5)
    throw fileError(
      stored,
      'is said to have the "sun" encoding, but its bits are not rotated. Give --depth-encoding plain.',
    );
  return values.map((value) => (value >> 3) | (value << 13));
}

export function looksRotated(values: Samples): boolean {
  return values instanceof Uint16Array && (rotatedShare(values) ?? 0) > 0.95;
}

/** Rotated millimetres have 0 or 1 in their three lowest bits, up to 16 m. A quarter of plain ones do. */
function rotatedShare(values: Uint16Array): number | undefined {
  const distinct = [...new Set(sampleDepth(values, SAMPLE_SIZE))];
  if (distinct.length < LEAST_DISTINCT) return undefined;
  return distinct.filter((value) => value % 8 <= 1).length / distinct.length;
}
