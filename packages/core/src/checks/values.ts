// Assertions on what a stage returned. Each throws a plain error that says what is wrong; the caller adds whose it is.
import type { NumericArray } from '../collections';
import type { Matrix } from '../data/features';
import type { Size } from '../data/frame';
import type { RegionSet } from '../data/regions';
import { ARRAY_TYPES } from '../model/safetensors';

/** Both ends are allowed. */
export interface Range {
  readonly least: number;
  readonly most: number;
  readonly wording: string;
}

const LARGEST = Number.MAX_VALUE;
/** What single-precision sums may overshoot by. */
const ROUNDING = 1e-4;

export const FINITE: Range = { least: -LARGEST, most: LARGEST, wording: 'be finite' };
export const NOT_NEGATIVE: Range = { least: 0, most: LARGEST, wording: 'be finite and not negative' };
export const FRACTION: Range = { least: -ROUNDING, most: 1 + ROUNDING, wording: 'lie between 0 and 1' };
export const NOT_NAN: Range = { least: -Infinity, most: Infinity, wording: 'be numbers' };

export function idsBelow(count: number): Range {
  return { least: 0, most: count - 1, wording: `lie between 0 and ${count - 1}` };
}

/** A count that must be met, and what it counts: `[300, 'region']`. */
export type OnePer = readonly [count: number, each: string];

export function describeValue(value: unknown): string {
  if (typeof value === 'function') return 'a function';
  if (typeof value === 'string') return JSON.stringify(value);
  if (typeof value !== 'object' || value === null) return String(value);
  return `of type ${value.constructor?.name ?? 'Object'}`;
}

export function checkObject(name: string, value: unknown): void {
  if (typeof value === 'object' && value !== null) return;
  throw new Error(`${name} is ${describeValue(value)}, and must be an object.`);
}

export function checkFunction(name: string, value: unknown): void {
  if (typeof value !== 'function') throw new Error(`${name} is ${describeValue(value)}, and must be a function.`);
}

export function checkCount(name: string, value: number, expected?: OnePer): void {
  if (!Number.isInteger(value) || value < 0) {
    throw new Error(`${name} is ${describeValue(value)}, and must be a whole number that is not negative.`);
  }
  if (expected && value !== expected[0]) {
    throw new Error(`${name} is ${value}, and must be ${expected[0]}: one for each ${expected[1]}.`);
  }
}

export function checkRange(name: string, values: NumericArray | Float64Array, { least, most, wording }: Range): void {
  for (let index = 0; index < values.length; index++) {
    if (values[index] >= least && values[index] <= most) continue;
    throw new Error(`${name}[${index}] is ${values[index]}; the values must ${wording}.`);
  }
}

export function checkArray(
  name: string,
  values: NumericArray,
  type: new (length: number) => NumericArray,
  length: OnePer,
  range?: Range,
): void {
  if (!(values instanceof type))
    throw new Error(`${name} is ${describeValue(values)}, and must be of type ${type.name}.`);
  checkCount(`${name}.length`, values.length, length);
  if (range) checkRange(name, values, range);
}

export function checkMatrix(name: string, matrix: Matrix, range: Range, rows?: OnePer, columns?: OnePer): void {
  checkObject(name, matrix);
  checkCount(`${name}.rows`, matrix.rows, rows);
  checkCount(`${name}.columns`, matrix.columns, columns);
  checkArray(`${name}.values`, matrix.values, Float32Array, [matrix.rows * matrix.columns, 'row and column'], range);
}

/** Checks an image's size against any that it must have one of, and returns its number of pixels. */
export function checkSize(name: string, image: Size, allowed?: Record<string, Size>): OnePer {
  checkObject(name, image);
  const show = ({ width, height }: Size): string => `${width}×${height}`;
  const { width, height } = image;
  if (![width, height].every((side) => Number.isInteger(side) && side > 0)) {
    throw new Error(`${name} is ${show(image)}; its width and height must be positive whole numbers.`);
  }
  if (allowed && !Object.values(allowed).some((size) => show(size) === show(image))) {
    const sizes = Object.entries(allowed).map(([whose, size]) => `the ${whose}'s size, ${show(size)}`);
    throw new Error(`${name} is ${show(image)}, and must have ${sizes.join(', or ')}.`);
  }
  return [width * height, 'pixel'];
}

export function checkRegions(name: string, regions: RegionSet, superpixelCount: number): void {
  checkObject(name, regions);
  const { count, words, bits } = regions;
  checkCount(`${name}.count`, count);
  checkCount(`${name}.superpixelCount`, regions.superpixelCount, [superpixelCount, 'superpixel']);
  checkCount(`${name}.words`, words, [Math.ceil(superpixelCount / 128) * 4, '32 superpixels, rounded up to fours']);
  checkArray(`${name}.bits`, bits, Uint32Array, [count * words, 'region and word']);
  for (let region = 0; region < count; region++) {
    for (let word = superpixelCount >> 5; word < words; word++) {
      const spare = bits[region * words + word] >>> Math.max(0, superpixelCount - 32 * word);
      if (spare) throw new Error(`region ${region} of ${name} holds a superpixel above ${superpixelCount - 1}.`);
    }
  }
}

/** For a value of no known shape: finds NaN in its numbers, arrays and plain objects. */
export function checkNoNaN(name: string, value: unknown, seen = new Set<unknown>()): void {
  if (Number.isNaN(value)) throw new Error(`${name} is NaN.`);
  if (value instanceof Float32Array || value instanceof Float64Array) return checkRange(name, value, NOT_NAN);
  if (typeof value !== 'object' || value === null || ArrayBuffer.isView(value) || seen.has(value)) return;
  seen.add(value);
  for (const [key, part] of Object.entries(value)) checkNoNaN(`${name}.${key}`, part, seen);
}

/** What `collect` or `fit` returned. */
export function checkTensors(name: string, tensors: unknown): void {
  const allowed = Object.values(ARRAY_TYPES);
  checkObject(name, tensors);
  for (const [key, values] of Object.entries(tensors as object)) {
    if (allowed.some((type) => values instanceof type)) continue;
    const types = allowed.map((type) => type.name).join(', ');
    throw new Error(`${name}.${key} is ${describeValue(values)}, and must be one of ${types}.`);
  }
  checkNoNaN(name, tensors);
}
