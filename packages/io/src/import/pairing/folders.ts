import { areDistinct, folderOf, mapSides, tokensOf, trimmed, unpadded, withoutRoles, type Sides } from './names';

/** The folders into which annotation tools split the images of one capture. */
const SPLIT = /(?<=^|\/)(train|val|valid|validation|test|default)\//gi;

/** For each file, the capture that its folders place it in. Files of different captures are never a pair. */
export function captureKeys(paths: Sides): Sides {
  const folders = mapSides(paths, folderOf);
  const distinct: Sides = [[...new Set(folders[0])], [...new Set(folders[1])]];
  const isSplit = distinct.map((side) => side.some((folder) => folder.search(SPLIT) >= 0));
  const unsplit = mapSides(distinct, (folder, side) => (isSplit[1 - side] ? folder : folder.replace(SPLIT, '')));
  const literal = mapSides(withoutRoles(unsplit), (folder) => folder.split('/').map(trimmed).filter(Boolean));
  const fold = (part: string): string => tokensOf(unpadded(part)).join(' ');
  const mayFold = literal.every((lists) => areDistinct([...new Set(lists.flat())].map(fold)));
  const parts = mayFold ? mapSides(literal, (list) => list.map(fold)) : literal;
  const telling = new Set([...parts.flatMap(varyingParts), ...numberedApart(parts, paths)]);
  const keys = parts.map(
    (lists, side) =>
      new Map(lists.map((list, index) => [distinct[side][index], list.filter((part) => telling.has(part)).join('/')])),
  );
  return mapSides(folders, (folder, side) => keys[side].get(folder) ?? '');
}

function varyingParts(lists: readonly string[][]): string[] {
  const varies: boolean[] = [];
  for (const list of lists) {
    for (let place = 0; place < Math.max(list.length, lists[0].length); place++)
      varies[place] ||= list[place] !== lists[0][place];
  }
  return lists.flatMap((list) => list.filter((_, place) => varies[place]));
}

/** `run1/rgb` and `run2/depth` are two captures, though neither side varies. `cam0` and `cam1` may be two streams. */
function numberedApart([[colors = []], [depths = []]]: Sides<string[]>, [, [depthPath]]: Sides): string[] {
  const place = colors.findIndex((part, index) => part !== depths[index]);
  const rivals = [colors[place] ?? '', depths[place] ?? ''];
  const [first, second] = rivals.map((part) => part.replace(/\d+/g, '#'));
  return first === second && /(?<!depth[^/]*)\d[^/]*\/.*depth/i.test(depthPath) ? rivals : [];
}
