import { addPartners, folded, pairByKeys, withoutAdditions, type Partners } from './by-name';
import { pairByTime } from './by-time';
import { captureKeys } from './folders';
import { mapSides, originalStems, ROLE, stemOf, unpadded, withoutRoles, type Capture, type Sides } from './names';

const WILDCARD = /[*?[]/;

/**
 * Pairs files whose names agree but for what tells colour from depth, or whose timestamps lie within half a frame.
 * A file with no such partner, or with several, is left out. Paths use forward slashes.
 *
 * `patterns` are those by which the user chose the files. A word that is spelled out in one names its stream.
 */
export function pairCaptures(
  colors: readonly string[],
  depths: readonly string[],
  patterns: readonly string[] = [],
): Required<Capture>[] {
  if (colors.length === 0 || depths.length === 0) return [];
  return [...findPartners([colors, depths], patterns)]
    .sort(([first], [second]) => first - second)
    .map(([color, depth]) => ({ color: colors[color], depth: depths[depth] }));
}

function findPartners(paths: Sides, patterns: readonly string[]): Partners {
  const given = patterns.flatMap(wordsOfPattern);
  const captures = captureKeys(paths);
  const stems = originalStems(paths);
  const names = withoutRoles(stems, given);
  const spellings = [mapSides(paths, stemOf), stems, names, folded(names), folded(mapSides(names, unpadded))];
  const partners = addPartners(pairByKeys(spellings, captures), pairByTime(stems, captures, given));
  if (partners.size > 0) return partners;
  if (captures[0][0] === captures[1][0] && isLonePair(paths, names, patterns)) return new Map([[0, 0]]);
  const looser = withoutAdditions(names).map((spelling) => pairByKeys([spelling], captures));
  return looser.find(({ size }) => size > 0) ?? partners;
}

/** One file of each kind is a pair if a name tells no frame, or if the two were picked by hand and nothing speaks against it. */
function isLonePair(paths: Sides, names: Sides, patterns: readonly string[]): boolean {
  if (paths.some(({ length }) => length > 1)) return false;
  if (names.some(([name]) => name === '')) return true;
  const tellRoles = paths.every(([path]) => path.split('/').slice(-2).join('/').search(ROLE) >= 0);
  return !patterns.some((pattern) => WILDCARD.test(pattern)) && !tellRoles && !names.every(([name]) => /\d/.test(name));
}

function wordsOfPattern(pattern: string): string[] {
  const name = stemOf(pattern.replaceAll('\\', '/')).replace(ROLE, ' ');
  if (!WILDCARD.test(name)) return [];
  const spelled = name.replace(/\[.*?\]|\{.*?\}/g, '*');
  return [...(spelled.match(/\p{L}+\d+(?![\d*?])/gu) ?? []), ...(spelled.match(/\p{L}+/gu) ?? [])];
}
