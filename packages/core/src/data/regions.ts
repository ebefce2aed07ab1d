import { joinArrays, sumOf } from '../collections';

/** Overlapping regions, each a set of superpixels: bit `s % 32` of word `s >> 5` in the region's row. */
export interface RegionSet {
  readonly count: number;
  readonly superpixelCount: number;
  /** Words in a row: a multiple of four, so that kernels read whole vectors. Spare bits are 0. */
  readonly words: number;
  readonly bits: Uint32Array;
}

/** Regions in order, best first. */
export interface Proposals {
  readonly regions: RegionSet;
  /** The predicted overlap with an object, 0 to 1, less any penalty for repeating a better region. */
  readonly scores: Float32Array;
}

/** `count` empty regions. */
export function createRegionSet(count: number, superpixelCount: number): RegionSet {
  const words = Math.ceil(superpixelCount / 128) * 4;
  return { count, superpixelCount, words, bits: new Uint32Array(count * words) };
}

/** A view of one region's row. */
export function regionBits({ bits, words }: RegionSet, region: number): Uint32Array {
  return bits.subarray(region * words, (region + 1) * words);
}

export function addToRegion({ bits, words }: RegionSet, region: number, superpixel: number): void {
  bits[region * words + (superpixel >> 5)] |= 1 << superpixel;
}

export function regionHas({ bits, words }: RegionSet, region: number, superpixel: number): boolean {
  return (bits[region * words + (superpixel >> 5)] & (1 << superpixel)) !== 0;
}

/** The region's superpixels in rising order. A loop passes one `buffer` of `superpixelCount` entries every time. */
export function regionMembers(
  { bits, words, superpixelCount }: RegionSet,
  region: number,
  buffer: Int32Array = new Int32Array(superpixelCount),
): Int32Array {
  let count = 0;
  for (let word = 0; word < words; word++) {
    for (let rest = bits[region * words + word] | 0; rest !== 0; rest &= rest - 1) {
      buffer[count++] = word * 32 + 31 - Math.clz32(rest & -rest);
    }
  }
  return buffer.subarray(0, count);
}

export function regionsFromMembers(members: readonly Iterable<number>[], superpixelCount: number): RegionSet {
  const regions = createRegionSet(members.length, superpixelCount);
  members.forEach((superpixels, region) => {
    for (const superpixel of superpixels) addToRegion(regions, region, superpixel);
  });
  return regions;
}

export function selectRegions(regions: RegionSet, chosen: ArrayLike<number>): RegionSet {
  const selected = createRegionSet(chosen.length, regions.superpixelCount);
  for (let row = 0; row < chosen.length; row++)
    selected.bits.set(regionBits(regions, chosen[row]), row * regions.words);
  return selected;
}

/** The rows of one or more sets over the same superpixels, one after another. */
export function joinRegions(sets: readonly RegionSet[]): RegionSet {
  const parts = sets.map(({ bits }) => bits);
  return { ...sets[0], count: sumOf(sets, ({ count }) => count), bits: joinArrays(Uint32Array, parts) };
}

/** The rows that are not empty and repeat no earlier row. */
export function distinctRegions(regions: RegionSet): RegionSet {
  const { count, words, bits } = regions;
  const slots = new Int32Array(2 ** Math.ceil(Math.log2(2 * count + 2))).fill(-1);
  const kept: number[] = [];
  for (let region = 0; region < count; region++) {
    let hash = 0;
    let occupied = 0;
    for (let at = region * words; at < (region + 1) * words; at++) {
      hash = Math.imul(hash ^ bits[at], 0x9e3779b1);
      hash ^= hash >>> 15;
      occupied |= bits[at];
    }
    if (occupied === 0) continue;
    let slot = hash & (slots.length - 1);
    while (slots[slot] >= 0 && !sameRegion(regions, slots[slot], region)) slot = (slot + 1) & (slots.length - 1);
    if (slots[slot] >= 0) continue;
    slots[slot] = region;
    kept.push(region);
  }
  return selectRegions(regions, kept);
}

function sameRegion({ bits, words }: RegionSet, first: number, second: number): boolean {
  for (let word = 0; word < words; word++) {
    if (bits[first * words + word] !== bits[second * words + word]) return false;
  }
  return true;
}

/** For each superpixel, the set of regions that hold it. */
export function transposeRegions(regions: RegionSet): RegionSet {
  const holders = createRegionSet(regions.superpixelCount, regions.count);
  const buffer = new Int32Array(regions.superpixelCount);
  for (let region = 0; region < regions.count; region++) {
    const members = regionMembers(regions, region, buffer);
    for (let index = 0; index < members.length; index++) addToRegion(holders, members[index], region);
  }
  return holders;
}
