import { placesOf } from './by-name';
import { mapSides, originalStems, ROLE, stemOf, tokensOf, type Sides } from './names';

/** A file of the second list, by its place. The lower the rank, the more exactly its name agrees. */
export interface Original {
  readonly index: number;
  readonly rank: number;
}

/** A frame's name may have this many of its folders in front. */
const FOLDERS_IN_NAMES = [3, 2, 1, 0];

/** For each image that an annotation tool names, the one file that is the same picture by its name. */
export function findOriginals(copies: readonly string[], originals: readonly string[]): (Original | undefined)[] {
  const paths: Sides = [copies, originals];
  const stems = originalStems(paths);
  const folders = copies.map((path) => path.split('/').slice(0, -1).filter(tellsCapture));
  const withFolders = (names: Sides, count: number): Sides => [
    names[0].map((name, index) =>
      folders[index].length < count ? '' : [...folders[index].slice(folders[index].length - count), name].join('-'),
    ),
    names[1],
  ];
  const bare = (name: string): string => tokensOf(name.replace(ROLE, ' ')).join(' ');

  const found = copies.map((): Original | undefined => undefined);
  FOLDERS_IN_NAMES.flatMap((count) => [
    () => withFolders(mapSides(paths, stemOf), count),
    () => withFolders(stems, count),
    () => mapSides(withFolders(stems, count), bare),
  ]).forEach((spell, rank) => {
    const [wanted, present] = spell();
    const places = placesOf(present);
    wanted.forEach((key, copy) => {
      const index = key === '' ? -1 : (places.get(key) ?? -1);
      if (index >= 0) found[copy] ??= { index, rank };
    });
  });
  return found;
}

const tellsCapture = (folder: string): boolean => !/^(\.*|images?|colou?rs?|rgb)$/i.test(folder);
