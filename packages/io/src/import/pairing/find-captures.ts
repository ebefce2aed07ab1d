import { areAlike, folderOf, stemOf, type Capture } from './names';
import { pairCaptures } from './pair-captures';

type Kind = 'color' | 'depth' | 'cloud' | 'other' | 'unknown';

const DEPTH_FORMAT = /\.(pgm|pfm|exr|npy|raw|bin|csv)$/i;
/** Streams that lie beside colour and depth. */
const OTHER_STREAM = /mask|label|segm|instance|normal|confidence|infra|(?<![a-z])(ir|right|seg)(?![a-z])/i;
const ABOUT_DEPTH = /metadata|colou?r_?map|colou?ri[sz]ed|preview|(?<![a-z])(vis|viz)(?![a-z])/i;

/** Tells colour from depth among images and clouds that come with no patterns, and pairs them. */
export function findCaptures(paths: readonly string[]): { captures: Capture[]; unpaired: string[] } {
  const kinds = kindsOf(paths);
  const all = (kind: Kind): string[] => paths.filter((_, index) => kinds[index] === kind);
  let [colors, depths] = [[...all('color'), ...all('unknown')], all('depth')];
  const images = paths.filter((_, index) => kinds[index] !== 'cloud');
  if (depths.length === 0 && all('color').length > 0) [colors, depths] = [all('color'), all('unknown')];
  else if (depths.length === 0 && images.length === 2) [colors, depths] = [[images[0]], [images[1]]];
  else if (colors.length === 0 && images.length === 2) colors = all('other');

  // RealSense's tools save each stream as a picture and as numbers. Its picture of depth is a preview.
  const aligned = depths.filter((path) => /(?<!un)(aligned|registered|transformed)/i.test(path));
  const pairs = pairCaptures(
    oneFormat(colors, (path) => !DEPTH_FORMAT.test(path)),
    oneFormat(aligned.length > 0 ? aligned : depths, (path) => DEPTH_FORMAT.test(path)),
  );
  const withClouds = pairs.length > 0 ? pairs : pairCaptures([...all('color'), ...all('unknown')], all('cloud'));
  const used = new Set(withClouds.flatMap(({ color, depth }) => [color, depth]).map(withoutExtension));
  const isLeft = (path: string): boolean => !used.has(withoutExtension(path));
  const clouds = all('cloud').filter(isLeft);
  return { captures: [...clouds.map((color) => ({ color })), ...withClouds], unpaired: images.filter(isLeft) };
}

/** The file's own name counts first, then its folders from the inside out, but not those that all files share. */
function kindsOf(paths: readonly string[]): Kind[] {
  const lists = paths.map((path) => path.split('/'));
  const shared = lists[0].findIndex(
    (_, place) => !areAlike(lists.map((parts) => parts[place])) || place === lists[0].length - 1,
  );
  return lists.map((parts) => kindOf(parts.slice(shared)));
}

function kindOf(parts: readonly string[]): Kind {
  const path = parts.join('/');
  // The first role in a name is its own: aligned_depth_to_color, color_to_depth.
  const role = parts.map((part) => /depth|colou?r|rgb(?!-?d)/i.exec(part)?.[0]).findLast(Boolean);
  const saysDepth = role?.toLowerCase() === 'depth';
  if (/\.pcd$/i.test(path)) return 'cloud';
  if (role ? saysDepth && ABOUT_DEPTH.test(path) : OTHER_STREAM.test(path)) return 'other';
  if (/\.jpe?g$/i.test(path)) return 'color';
  if (role) return saysDepth ? 'depth' : 'color';
  return DEPTH_FORMAT.test(path) ? 'depth' : 'unknown';
}

const withoutExtension = (path: string): string => folderOf(path) + stemOf(path);

/** Of files that differ only in their extension, the first that is preferred. */
function oneFormat(paths: readonly string[], isPreferred: (path: string) => boolean): string[] {
  const chosen = new Map<string, string>();
  for (const path of paths) {
    const rival = chosen.get(withoutExtension(path));
    if (rival === undefined || (isPreferred(path) && !isPreferred(rival))) chosen.set(withoutExtension(path), path);
  }
  return [...chosen.values()];
}
