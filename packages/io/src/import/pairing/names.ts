// What a file's name says about its frame. Paths use forward slashes.

export interface Capture {
  /** An image, or a cloud that holds the depth too. */
  readonly color: string;
  readonly depth?: string;
}

/** Something for each file of two lists, such as colour images and depth maps. */
export type Sides<Value = string> = readonly [readonly Value[], readonly Value[]];

export function mapSides<From, To>(
  [first, second]: Sides<From>,
  change: (value: From, side: number, index: number) => To,
): Sides<To> {
  return [first.map((value, index) => change(value, 0, index)), second.map((value, index) => change(value, 1, index))];
}

export const folderOf = (path: string): string => path.slice(0, path.lastIndexOf('/') + 1);
export const stemOf = (path: string): string =>
  path
    .slice(folderOf(path).length)
    .replace(/\.\p{L}[\p{L}\d]*$/u, '')
    .normalize();

/** Words and numbers, in lower case. */
export const tokensOf = (text: string): string[] => text.toLowerCase().match(/[^\p{P}\s\d]+|\d+/gu) ?? [];
/** Zeros after a decimal point are no padding. */
export const unpadded = (text: string): string => text.replace(/(?<!\d\.?)0+(?=\d)/g, '');
export const trimmed = (text: string): string => text.replace(/^[\s._-]+|[\s._-]+$/g, '');
export const areAlike = (values: readonly unknown[]): boolean => values.every((value) => value === values[0]);
export const areDistinct = (values: readonly unknown[]): boolean => new Set(values).size === values.length;

/** Roboflow turns `0001.png` into `0001_png.rf.HASH.jpg`. */
export const ROBOFLOW_MARK = /(_(jpe?g|png|bmp|webp|tiff?|avif|ppm)){0,3}\.rf\.[\da-z]+.*$/i;
/** Label Studio puts `HASH__` before a file that it fetches, and `HASH-` before an upload. A UUID has no such mark. */
const LABEL_STUDIO_MARKS = [/^[\da-f]{6,8}__/, /^[\da-f]{8}-(?!([\da-f]{4}-){3}[\da-f]{12})/];

/** The files' names without extensions, as they were before an annotation tool renamed them. */
export function originalStems(paths: Sides): Sides {
  let stems = mapSides(paths, (path) => stemOf(path).replace(ROBOFLOW_MARK, ''));
  for (const mark of LABEL_STUDIO_MARKS) {
    // Digits alone are a date, and a hash on both sides is the capture's own.
    const hashed = stems.map((side) => side.some((stem) => /[a-f]/.test(mark.exec(stem)?.[0] ?? '')));
    stems = mapSides(stems, (stem, side) => (hashed[side] && !hashed[1 - side] ? stem.replace(mark, '') : stem));
  }
  return stems;
}

export const ROLE = /colou?rs?|rgb|depths?/gi;

/** These name a stream only if all files of one side have them: a lone `c` or `left` tells frames apart. */
const STREAM_WORDS = `aligned registered transformed to raw rect image images img frame photo left bgr cloud map range
  distance gt groundtruth z16 16uc1 16bit uint16 mm c d i r z`.split(/\s+/);

/** Without the words that tell colour from depth. `given` has more of them: letters, perhaps followed by digits. */
export function withoutRoles(texts: Sides, given: readonly string[] = []): Sides {
  let rest = mapSides(texts, (text) => text.replace(ROLE, ' '));
  const sizes = rest.flatMap((side) => side[0]?.match(/\d{3,4}x\d{3,4}/g) ?? []);
  for (const word of [...sizes, ...given, ...STREAM_WORDS]) {
    const [before, after] = [word[0], word.slice(-1)].map((end) => (/\d/.test(end) ? '\\d' : '\\p{L}'));
    const pattern = new RegExp(`(?<!${before})${word}(?!${after})`, 'giu');
    if (rest.some((side) => side.length > 0 && side.every((text) => text.search(pattern) >= 0)))
      rest = mapSides(rest, (text) => text.replace(pattern, ' '));
  }
  return mapSides(rest, trimmed);
}

/**
 * A name for each frame: its colour image's original name, less an ending such as `.color`. Where names repeat,
 * the folders in which the paths differ go in front; if they repeat even so, the files' whole names are taken.
 */
export function frameNames(captures: readonly Capture[]): string[] {
  const [colors, depths] = [captures.map(({ color }) => color), captures.flatMap(({ depth }) => depth ?? [])];
  const folders = colors.map((path) => path.split('/').slice(0, -1));
  const common = new Set(folders[0]?.filter((part) => folders.every((parts) => parts.includes(part))));
  const withFolders = (names: readonly string[]): string[] =>
    names.map((name, index) => [...folders[index].filter((part) => !common.has(part)), name].join('-'));
  const whole = colors.map(stemOf);
  const short = originalStems([colors, depths])[0].map(
    (stem, index) => stem.replace(/(?<=.)[._-](colou?r|rgb)$/i, '').replace(/^\.+/, '') || whole[index],
  );
  return [short, withFolders(short), whole].find(areDistinct) ?? withFolders(whole);
}
