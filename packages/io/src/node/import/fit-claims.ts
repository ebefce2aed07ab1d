import { decodeColor, type ColorImage } from '../../images/color';
import { SAME_VIEW } from '../../import/likeness';
import { ROBOFLOW_MARK } from '../../import/pairing/names';
import { place, type Placement } from '../../import/placement';
import { fileError } from '../../input-file';
import { readInputFile } from '../files';
import { noteProblem } from '../../problems';
import { sharpCodecs } from '../sharp-codecs';
import type { Claim } from './claims';
import { readEmbedded } from './read-annotations';

export interface Fit extends Placement {
  readonly claim: Claim;
}

/** Roboflow may turn a copy by as little as a degree, which leaves a likeness of up to 0.91. */
const UNMOVED = { likeness: 0.92, lead: 0.02 };

/** The claim that belongs to the frame in `colorFile`, judged by the annotation tool's own pictures where there are any. */
export async function fitFrame(colorFile: string, claims: readonly Claim[]): Promise<Fit & { frame: ColorImage }> {
  const { frame, fits } = await fitClaims(colorFile, claims);
  const [{ image, path }] = claims;
  const isRoboflow = ROBOFLOW_MARK.test(path);
  const fitting = fits
    .filter(({ likeness }) => likeness >= (isRoboflow ? UNMOVED.likeness : SAME_VIEW))
    .sort((first, second) => first.claim.rank - second.claim.rank || second.likeness - first.likeness);
  if (fitting.length === 0) {
    const advice = isRoboflow
      ? 'Export a version from Roboflow that is not augmented, cropped, padded or equalised.'
      : 'Give the images that were annotated with --color, and choose another --out.';
    throw fileError(image, `annotates ${path}, which is not the picture in ${colorFile}. ${advice}`);
  }

  const [best] = fitting;
  const drawing = ({ claim }: Fit): string => JSON.stringify(claim.image.objects?.());
  const rival = fitting.find(
    (fit) =>
      fit !== best &&
      fit.claim.rank === best.claim.rank &&
      fit.likeness > best.likeness - UNMOVED.lead &&
      drawing(fit) !== drawing(best),
  );
  if (!rival) return { ...best, frame };
  const [one, other] = [best, rival].map(({ claim }) => `${claim.path} in ${claim.image.name}`);
  throw fileError(colorFile, `is annotated twice: as ${one}, and as ${other}. Keep one.`);
}

/** For a labelme file whose own name and whose `imagePath` lead to two frames: the one that its picture shows. */
export async function chooseFrame(claims: Map<string, Claim>, colors: Map<string, string>): Promise<string> {
  const [[stated, { image }], other] = claims;
  if (!other) return stated;
  const likenesses: number[] = [];
  for (const [frame, claim] of image.embedded ? claims : [])
    likenesses.push((await fitClaims(colors.get(frame) ?? '', [claim])).fits[0].likeness);
  if (image.embedded) return likenesses[0] > likenesses[1] ? stated : other[0];
  throw fileError(
    image,
    `is named like the frame "${other[0]}", but its imagePath is that of "${stated}". Correct the one that is wrong.`,
  );
}

async function fitClaims(colorFile: string, claims: readonly Claim[]): Promise<{ frame: ColorImage; fits: Fit[] }> {
  const own = await readInputFile(colorFile);
  const frame = await decodeColor(own, sharpCodecs);
  const fits: Fit[] = [];
  for (const claim of claims) {
    const { image, file } = claim;
    const copy = image.embedded ? await readEmbedded(image.name) : file && (await readInputFile(file));
    const differs = copy && Buffer.compare(copy.bytes, own.bytes) !== 0;
    // A copy that cannot be read is as good as none.
    const picture = differs ? await noteProblem([], () => decodeColor(copy, sharpCodecs)) : undefined;
    fits.push({ ...place(image, frame, picture), claim });
  }
  return { frame, fits };
}
