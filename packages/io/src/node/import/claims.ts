import { existsSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import type { AnnotatedImage } from '../../import/annotations';
import { findOriginals } from '../../import/pairing/find-originals';
import { imageFileOf } from './read-annotations';

/** An annotated image, and one name under which it may be a frame. */
export interface Candidate {
  readonly image: AnnotatedImage;
  readonly path: string;
  /** The annotation tool's picture, if it is at hand. */
  readonly file?: string;
}

export interface Claim extends Candidate {
  /** Of several claims to one frame, the lowest counts. */
  readonly rank: number;
}

/** The frames of a run: the names of the colour files that it copied, and the files that it did not. */
export interface Copied {
  readonly names: ReadonlyMap<string, string>;
  readonly leftOut: readonly string[];
}

/** labelme keeps `NAME.json` beside the image NAME. That outlasts renaming, which the `imagePath` within does not. */
export function candidatesOf(images: readonly AnnotatedImage[]): Candidate[] {
  return images.flatMap((image) => {
    const [stated, own] = image.paths;
    const isBeside = own !== undefined && existsSync(join(dirname(image.name), basename(own)));
    // Only the picture in the file can speak for `imagePath` then.
    const paths = isBeside ? [...(image.embedded ? [stated] : []), basename(own)] : image.paths;
    return paths.map((path) => ({ image, path, file: imageFileOf(image.name, path) }));
  });
}

/** Each image's claims, by frame, and the images that are none of the frames in `colors`. */
export function claimFrames(
  candidates: readonly Candidate[],
  { names, leftOut }: Copied,
  colors: ReadonlyMap<string, string>,
): { claims: Map<string, Claim>[]; homeless: Candidate[] } {
  const frames = [...colors];
  const nameOfFile = new Map([...names].map(([path, name]) => [resolve(path), name]));
  const paths = candidates.map(({ path }) => path);
  const files = frames.map(([, path]) => basename(path));
  // A frame that merely shares its name with a file that was left out is another picture.
  const [originals, refused] = [files, leftOut].map((list) => (list.length > 0 ? findOriginals(paths, list) : []));

  const claims = new Map<AnnotatedImage, Map<string, Claim>>();
  candidates.forEach((candidate, place) => {
    const { image, file } = candidate;
    const original = (refused[place]?.rank ?? Infinity) > (originals[place]?.rank ?? 0) ? originals[place] : undefined;
    const frame = nameOfFile.get(file ? resolve(file) : '') ?? (original && frames[original.index][0]);
    if (frame === undefined) return;
    const rank = 2 * (original?.rank ?? 0) + Number(image.paths.length > 1 && candidate.path === image.paths[0]);
    claims.set(image, (claims.get(image) ?? new Map<string, Claim>()).set(frame, { ...candidate, rank }));
  });
  const homeless = new Map(candidates.flatMap((one) => (claims.has(one.image) ? [] : [[one.image, one] as const])));
  return { claims: [...claims.values()], homeless: [...homeless.values()] };
}
