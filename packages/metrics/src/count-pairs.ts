/** Two ids, and the number of pixels that have both. */
export type PairCount = readonly [first: number, second: number, pixels: number];

/** Above every id, and low enough that a pair's key is exact. */
const ID_LIMIT = 2 ** 26;

/** The pairs of ids that occur at the same pixel of two maps. Memory follows the pairs found, not the ids' range. */
export function countPairs(first: ArrayLike<number>, second: ArrayLike<number>): PairCount[] {
  if (first.length !== second.length) throw new RangeError('The two maps differ in size.');
  const counts = new Map<number, number>();
  for (let start = 0, end = 0; start < first.length; start = end) {
    while (end < first.length && first[end] === first[start] && second[end] === second[start]) end++;
    const key = first[start] * ID_LIMIT + second[start];
    counts.set(key, (counts.get(key) ?? 0) + end - start);
  }
  return [...counts].map(([key, pixels]) => [Math.floor(key / ID_LIMIT), key % ID_LIMIT, pixels]);
}
