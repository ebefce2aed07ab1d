// Which numbers in a depth map are distances. Files, uploads and frames in memory all go by this.

/** Metres. A median distance outside the first range belies an assumed unit; one outside the second, a stated unit too. */
export const USUAL_DISTANCES = [0.1, 8] as const;
export const POSSIBLE_DISTANCES = [0.01, 80] as const;

/** The metres in a stored step, and who stores depth so. */
export const COMMON_DEPTH_UNITS = [
  { metres: 1, meaning: 'metres' },
  { metres: 0.01, meaning: 'centimetres' },
  { metres: 0.001, meaning: 'millimetres' },
  { metres: 0.00025, meaning: 'RealSense L515' },
  { metres: 0.0002, meaning: 'TUM, 5,000 steps a metre' },
  { metres: 0.0001, meaning: 'RealSense D405' },
] as const;

/** Stored for "nothing here": the largest half float and 16-bit integers; in metres, also what 65535 was turned into. */
const STORED_CODES = [32_767, 65_504, 65_535];
const CODES = [...STORED_CODES, ...COMMON_DEPTH_UNITS.map(({ metres }) => 65_535 * metres)];
/** So is every number from here on: the largest 32-bit integers and floats, and Blender's 1e10. */
const HUGE = 1e9;
const ROUNDING = 1e-6;
/** Metres. No renderer's far plane is taken to be nearer. */
const NEAREST_FAR_PLANE = 10;
/** A far plane is this flat, as a share of its distance, and holds this many times the pixels of the tenth before it. */
const FLATNESS = 1e-4;
const PILE_UP = 10;
/** Times the median distance. What lies beyond is a far plane blended into an edge. */
const FARTHEST_RATIO = 1000;
const SAMPLE_SIZE = 4096;

/** The numbers above 0, sorted: an even sample of about `size` pixels, or all where few were measured. */
export function sampleDepth(values: ArrayLike<number>, size = SAMPLE_SIZE): Float32Array {
  const gather = (stride: number): number[] => {
    const found: number[] = [];
    for (let pixel = 0; pixel < values.length; pixel += stride) if (values[pixel] > 0) found.push(values[pixel]);
    return found;
  };
  const sample = gather(Math.floor(values.length / size) | 1);
  return new Float32Array(sample.length < size / 16 ? gather(1) : sample).sort();
}

export function medianOfSorted(sorted: Float32Array): number | undefined {
  return sorted.at(sorted.length >> 1);
}

/** Whether a stored number is a measurement, whatever its unit. */
export function isMeasured(stored: number): boolean {
  if (!(stored > 0 && stored < HUGE)) return false;
  for (const code of CODES) if (Math.abs(stored - code) < ROUNDING * code) return false;
  return true;
}

/**
 * Distances with 0 for all that is none; the same array where a glance shows none such. `unit` is what they were
 * multiplied by. A caller that has made them finite and not negative may tell their `greatest`, to save a pass.
 */
export function withHoles(metres: Float32Array, unit = 1, greatest?: number): Float32Array {
  const least = Math.min(...(unit === 1 ? CODES : STORED_CODES)) * unit * (1 - FLATNESS);
  const safe = Math.min(least, NEAREST_FAR_PLANE * (1 - FLATNESS));
  if (greatest === undefined ? allBelow(metres, safe) : greatest <= safe) return metres;
  const cleaned = metres.slice();
  for (let pixel = 0; pixel < cleaned.length; pixel++) {
    const distance = cleaned[pixel];
    if (!(distance > 0 && (distance < least || isMeasured(distance / unit)))) cleaned[pixel] = 0;
  }
  const limit = endOfScene(sampleDepth(cleaned));
  for (let pixel = 0; pixel < cleaned.length; pixel++) if (cleaned[pixel] >= limit) cleaned[pixel] = 0;
  return cleaned;
}

/** Whether all lie from 0 up to `limit`. Compared as bits, where NaN is large and the sign shows, with no branch. */
function allBelow(values: Float32Array, limit: number): boolean {
  const bits = new Int32Array(values.buffer, values.byteOffset, values.length);
  const [most] = new Int32Array(Float32Array.of(limit).buffer);
  let [signs, pixel] = [0, 0];
  for (; pixel + 4 <= bits.length; pixel += 4) {
    const first = bits[pixel];
    const second = bits[pixel + 1];
    const third = bits[pixel + 2];
    const fourth = bits[pixel + 3];
    signs |= first | second | third | fourth | (most - first) | (most - second) | (most - third) | (most - fourth);
  }
  for (; pixel < bits.length; pixel++) signs |= bits[pixel] | (most - bits[pixel]);
  return signs >= 0;
}

/** The distance from which on nothing is a surface. A renderer gives all that it did not hit one and the same. */
function endOfScene(sorted: Float32Array): number {
  const farthest = sorted.at(-1) ?? 0;
  const plane = sorted.findIndex((distance) => distance >= farthest * (1 - FLATNESS));
  const before = plane - sorted.findIndex((distance) => distance >= 0.9 * farthest);
  const isFarPlane = farthest >= NEAREST_FAR_PLANE && plane > 0 && sorted.length - plane >= PILE_UP * (before + 1);
  if (isFarPlane) return Math.min(farthest * (1 - FLATNESS), FARTHEST_RATIO * sorted[plane >> 1]);
  return FARTHEST_RATIO * (medianOfSorted(sorted) ?? 0);
}
