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

/** Ways to tell which frame a path belongs to, the strictest first. */
const KEYS: readonly ((path: string) => string)[] = [
  (path) =>
    unpadded(
      stemOf(path)
        .replace(ROLE_WORDS, '')
        .toLowerCase()
        .match(/\p{L}+|\d+(\.\d+)?/gu)
        ?.join(' '),
    ),
  (path) => unpadded(numbersIn(stemOf(path)).join(' ')),
  (path) => unpadded(fileNumbers(path).join(' ')),
  (path) => unpadded(longestNumber(path)),
  (path) => unpadded(fileNumbers(path).at(-1)),
];

/** Pairs files by the number in their names or, failing that, by the nearest timestamp. Paths use forward slashes. */
export function pairCaptures(colors: readonly string[], depths: readonly string[]): Pair[] {
  const alone =
    colors.length === 1 && depths.length === 1 && [...colors, ...depths].some((path) => fileNumbers(path).length === 0);
  if (alone) return [{ color: colors[0], depth: depths[0] }];
  const attempts = [...KEYS.map((key) => pairByKey(colors, depths, key)), pairByTime(colors, depths)];
  return attempts.reduce((best, pairs) => (pairs.length > best.length ? pairs : best));
}

/** No pairs, unless the key tells all files of each kind apart. */
function pairByKey(colors: readonly string[], depths: readonly string[], keyOf: (path: string) => string): Pair[] {
  const depthOfKey = new Map(depths.map((path) => [keyOf(path), path]));
  if (depthOfKey.size < depths.length || new Set(colors.map(keyOf)).size < colors.length) return [];
  return colors.flatMap((color) => {
    const depth = keyOf(color) && depthOfKey.get(keyOf(color));
    return depth ? [{ color, depth }] : [];
  });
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
