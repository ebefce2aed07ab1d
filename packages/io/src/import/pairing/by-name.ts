import { mapSides, tokensOf, unpadded, type Sides } from './names';

/** For a file of the first side, its partner on the second, both by their places in the lists. */
export type Partners = Map<number, number>;

/** Adds the pairs whose files are both still free. */
export function addPartners(partners: Partners, pairs: Iterable<readonly [number, number]>): Partners {
  const taken = new Set(partners.values());
  for (const [first, second] of pairs) {
    if (partners.has(first) || taken.has(second)) continue;
    partners.set(first, second);
    taken.add(second);
  }
  return partners;
}

/** The place of each key in the list, or −1 for one that is there twice. */
export function placesOf(keys: readonly string[]): Map<string, number> {
  const places = new Map<string, number>();
  keys.forEach((key, index) => places.set(key, places.has(key) ? -1 : index));
  return places;
}

/** Pairs by each spelling in turn. A key that two files of one side share pairs neither of them. */
export function pairByKeys(spellings: readonly Sides[], captures: Sides): Partners {
  const pairs = spellings.flatMap((spelling) => {
    const keys = mapSides(spelling, (name, side, index) => `${captures[side][index]}/${name}`);
    const [firsts, seconds] = keys.map(placesOf);
    return [...firsts].map(([key, first]) => [first, seconds.get(key) ?? -1] as const);
  });
  const unambiguous = pairs.filter((pair) => !pair.includes(-1));
  return addPartners(new Map(), unambiguous);
}

/** Whatever the letter case and punctuation. */
export const folded = (names: Sides): Sides => mapSides(names, (name) => tokensOf(name).join(' '));

/**
 * Spellings in which one side loses what all its names have in addition, as `kinect_0001` and `cam0_0001` have to
 * `0001`. Never both sides, since `cup_1` and `pen_1` are different frames.
 */
export function withoutAdditions(names: Sides): Sides[] {
  const tokens = mapSides(names, (name) => tokensOf(unpadded(name)));
  const isNumber = (token: string): boolean => /\d/.test(token);
  return [false, true].flatMap((numbersToo) =>
    tokens.map((lists, longer) => {
      const others = new Set(tokens[1 - longer].flat());
      const isAdded = (token: string, place: number): boolean =>
        isNumber(token)
          ? numbersToo && lists.length > 1 && lists.every((list) => list[place] === token)
          : !others.has(token) && lists.every((list) => list.includes(token));
      const added = lists[0].map((token, place) => isAdded(token, place) && token);
      const stays = (token: string, place: number): boolean =>
        isNumber(token) ? added[place] !== token : !added.includes(token);
      return mapSides(tokens, (list, side) => (side === longer ? list.filter(stays) : list).join(' '));
    }),
  );
}
