// How the picture that was annotated lies on a frame.
import type { Size } from '@depthcut/core/internal';
import { resampleLabels, sameSize, turnImage, turnSize } from '@depthcut/geometry/internal';
import type { ColorImage } from '../images/color';
import { fileError } from '../input-file';
import { sizeText } from '../limits';
import type { AnnotatedImage } from './annotations';
import { likeness } from './likeness';

export interface Placement {
  /** Of the picture that was annotated. */
  readonly size: Size;
  /** Clockwise quarter turns from the frame as stored to that picture. */
  readonly turns: number;
  /** Between the two: see `likeness`. */
  readonly likeness: number;
}

const TURNS_OF_ORIENTATION: Record<number, number | undefined> = { 0: 0, 1: 0, 6: 1, 3: 2, 8: 3 };

/** `copy` is the annotation tool's own picture, which may be resized or upright. Without one, it had the frame itself. */
export function place(image: AnnotatedImage, frame: ColorImage, copy?: ColorImage): Placement {
  const picture = copy ?? frame;
  const size = image.size ?? turnSize(picture, TURNS_OF_ORIENTATION[picture.orientation ?? 1] ?? 0);
  const turns = turnsOfAnnotation(image, size, picture);
  if (!sameSize(turnSize(picture, turns), size)) {
    const cause = `annotates ${image.paths[0]} at ${sizeText(size)}, but that image is ${sizeText(picture)}.`;
    throw fileError(image, `${cause} Give the images as they were annotated.`);
  }
  if (!copy) return { size, turns, likeness: 1 };

  const asStored = { size, turns, likeness: likeness(copy, frame) };
  const upright = (copy.orientation ?? 1) === 1 && TURNS_OF_ORIENTATION[frame.orientation ?? 1];
  if (!upright) return asStored;
  const shown = likeness(copy, { ...turnSize(frame, upright), color: turnImage(frame.color, frame, upright) });
  return shown >= asStored.likeness ? { size, turns: upright, likeness: shown } : asStored;
}

/** Ids that were painted on the annotated picture, on the frame's pixels. */
export function toFrame(ids: Uint16Array, { size, turns }: Placement, frame: Size): Uint16Array {
  const [turned, from] = [turnImage(ids, size, -turns), turnSize(size, turns)];
  return sameSize(from, frame) ? turned : new Uint16Array(resampleLabels(turned, from, frame));
}

function turnsOfAnnotation(image: AnnotatedImage, size: Size, picture: ColorImage): number {
  const { orientation = 1 } = picture;
  const turns = TURNS_OF_ORIENTATION[orientation];
  if (turns === 0) return 0;
  if (turns !== undefined) {
    const shown = turnSize(picture, turns);
    if (!sameSize(shown, picture)) return sameSize(shown, size) ? turns : 0;
    if (image.upright) return turns;
  }
  throw fileError(
    image,
    `annotates ${image.paths[0]}, which has EXIF orientation ${orientation}, and does not show whether that was applied. Remove the orientation from the image.`,
  );
}
