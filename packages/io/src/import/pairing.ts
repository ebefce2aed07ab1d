export interface Pair {
  readonly color: string;
  readonly depth: string;
}

/** Words by which the names of a colour image and its depth map differ. */
const ROLE_WORDS = /colou?rs?|rgb|depths?(16)?|images?|imgs?|aligned|registered|raw/gi;
/** Seconds: half a frame at 15 Hz. */
const MAX_TIME_GAP = 0.035;
/** Seconds since 1970 have ten digits; more digits are milli-, micro- or nanoseconds. */
const EPOCH_DIGITS = 10;

const stemOf = (path: string): string => path.replace(/\.[^./]*$/, '');
const numbersIn = (text: string): string[] => text.match(/\d+(\.\d+)?/g) ?? [];
const fileNumbers = (path: string): string[] => numbersIn(stemOf(path).replace(/.*\//, ''));
const unpadded = (text = ''): string => text.replace(/(?<![\d.])0+(?=\d)/g, '');
const wordsIn = (text: string): string[] => unpadded(text.toLowerCase()).match(/\p{L}+|\d+(\.\d+)?/gu) ?? [];

/** Gives each path of one kind a key that tells its frame. */
type Keying = (paths: readonly string[]) => string[];

/** The strictest first. */
const KEYINGS: readonly Keying[] = [
  (paths) => paths.map((path) => wordsIn(stemOf(path).replace(ROLE_WORDS, '')).join(' ')),
  (paths) => paths.map((path) => unpadded(numbersIn(stemOf(path)).join(' '))),
  (paths) => paths.map((path) => unpadded(fileNumbers(path).join(' '))),
  varyingWords,
  (paths) => paths.map((path) => unpadded(fileNumbers(path).at(-1))),
];

/** Pairs files by the number in their names, or by the nearest timestamp. Paths use forward slashes. */
export function pairCaptures(colors: readonly string[], depths: readonly string[]): Pair[] {
  const isOnePair = colors.length === 1 && depths.length === 1;
  if (isOnePair && [...colors, ...depths].some((path) => fileNumbers(path).length === 0))
    return [{ color: colors[0], depth: depths[0] }];
  const byKey = KEYINGS.map((keying) => pairByKey(colors, depths, keying)).find((pairs) => pairs.length > 0) ?? [];
  const byTime = pairByTime(colors, depths);
  return byTime.length > byKey.length ? byTime : byKey;
}

/** No pairs, unless the keys tell all files of each kind apart. */
function pairByKey(colors: readonly string[], depths: readonly string[], keying: Keying): Pair[] {
  const colorKeys = keying(colors);
  const depthOfKey = new Map(keying(depths).map((key, index) => [key, depths[index]]));
  if (depthOfKey.size < depths.length || new Set(colorKeys).size < colors.length) return [];
  return colors.flatMap((color, index) => {
    const depth = colorKeys[index] && depthOfKey.get(colorKeys[index]);
    return depth ? [{ color, depth }] : [];
  });
}

/** What is left of each path without the words that all have in that place. */
function varyingWords(paths: readonly string[]): string[] {
  const lists = paths.map((path) => wordsIn(stemOf(path)));
  const varies: boolean[] = [];
  for (const words of lists) words.forEach((word, place) => (varies[place] ||= word !== lists[0][place]));
  return lists.map((words) => words.filter((_, place) => varies[place]).join(' '));
}

function longestNumber(path: string): string {
  return fileNumbers(path).reduce((longest, number) => (number.length > longest.length ? number : longest), '');
}

/** NaN for a name with no timestamp. */
function secondsOf(path: string): number {
  const number = longestNumber(path);
  const digits = number.split('.')[0].length;
  if (digits < EPOCH_DIGITS) return number.includes('.') ? Number(number) : NaN;
  return Number(number) / 1000 ** Math.round((digits - EPOCH_DIGITS) / 3);
}

/** The closest pairs first, each file used once. Only neighbours in time are candidates. */
function pairByTime(colors: readonly string[], depths: readonly string[]): Pair[] {
  const timed = [...colors, ...depths]
    .map((path, index) => ({ path, isColor: index < colors.length, seconds: secondsOf(path) }))
    .filter(({ seconds }) => Number.isFinite(seconds))
    .sort((first, second) => first.seconds - second.seconds);
  const candidates = timed
    .slice(1)
    .map((later, index) => ({ earlier: timed[index], later, gap: later.seconds - timed[index].seconds }))
    .filter(({ earlier, later, gap }) => earlier.isColor !== later.isColor && gap <= MAX_TIME_GAP)
    .sort((first, second) => first.gap - second.gap);
  const partners = new Map<string, string>();
  for (const { earlier, later } of candidates) {
    if (!partners.has(earlier.path) && !partners.has(later.path))
      partners.set(earlier.path, later.path).set(later.path, earlier.path);
  }
  return colors.flatMap((color) => {
    const depth = partners.get(color);
    return depth ? [{ color, depth }] : [];
  });
}
