/** A seeded generator: the same seed gives the same numbers on every platform. */
export interface Random {
  /** Uniform in [0, 1). */
  next(): number;
  /** A whole number in [0, limit). */
  below(limit: number): number;
  /** Standard normal. */
  normal(): number;
  /** `count` distinct whole numbers below `limit` (all of them, if there are fewer), in random order. */
  sample(limit: number, count: number): Int32Array;
}

/** A Weyl sequence through MurmurHash3's finaliser. Any mix of numbers and names makes a seed. */
export function createRandom(...seed: readonly (number | string)[]): Random {
  let state = 0x811c9dc5;
  for (const character of seed.join('/')) state = Math.imul(state ^ character.charCodeAt(0), 0x01000193);

  const next = (): number => {
    state = (state + 0x9e3779b9) | 0;
    let mixed = Math.imul(state ^ (state >>> 16), 0x85ebca6b);
    mixed = Math.imul(mixed ^ (mixed >>> 13), 0xc2b2ae35);
    return ((mixed ^ (mixed >>> 16)) >>> 0) / 2 ** 32;
  };
  const below = (limit: number): number => Math.floor(next() * limit);

  return {
    next,
    below,
    normal: () => Math.sqrt(-2 * Math.log(1 - next())) * Math.cos(2 * Math.PI * next()),
    sample(limit, count) {
      const order = new Int32Array(limit).map((_, index) => index);
      const taken = Math.min(count, limit);
      for (let index = 0; index < taken; index++) {
        const other = index + below(limit - index);
        [order[index], order[other]] = [order[other], order[index]];
      }
      return order.subarray(0, taken);
    },
  };
}
