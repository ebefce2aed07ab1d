import { mean, once, sum, type Size, type Truth } from '@depthcut/core/internal';
import { countPairs } from './count-pairs';

/** After Stutz, Hermans and Leibe, "Superpixels: an evaluation of the state of the art", on object pixels only. */
export interface SuperpixelScores {
  readonly superpixels: number;
  /** The share of the objects' outline pixels that have a superpixel's outline nearby. */
  readonly boundaryRecall: number;
  /** For each superpixel and object that meet, the smaller of the parts inside and outside, as a share of all. */
  readonly undersegmentationError: number;
  /** The share of pixels that are right when each superpixel takes its best object. */
  readonly achievableAccuracy: number;
}

/** One frame's scores. One is null where the frame has no object, or no outline, to score it on. */
export type SuperpixelTally = { readonly [Name in keyof SuperpixelScores]: number | null };

/** How far off an outline may be, as a share of the diagonal: 2 pixels at 640×480. */
const BOUNDARY_TOLERANCE = 0.0025;

/** 1 where a pixel's id differs from that of one of its four neighbours. */
function outlinePixels(ids: ArrayLike<number>, { width, height }: Size): Uint8Array {
  const outline = new Uint8Array(width * height);
  for (let y = 0, pixel = 0; y < height; y++) {
    for (let x = 0; x < width; x++, pixel++) {
      if (x + 1 < width && ids[pixel] !== ids[pixel + 1]) outline[pixel] = outline[pixel + 1] = 1;
      if (y + 1 < height && ids[pixel] !== ids[pixel + width]) outline[pixel] = outline[pixel + width] = 1;
    }
  }
  return outline;
}

function boundaryRecall(ids: ArrayLike<number>, truth: Truth): number | null {
  const { width, height, objects } = truth;
  const radius = Math.round(BOUNDARY_TOLERANCE * Math.hypot(width, height));
  const found = outlinePixels(ids, truth);
  const isFoundNear = (x: number, y: number): boolean => {
    for (let row = Math.max(y - radius, 0); row <= Math.min(y + radius, height - 1); row++) {
      for (let column = Math.max(x - radius, 0); column <= Math.min(x + radius, width - 1); column++) {
        if (found[row * width + column]) return true;
      }
    }
    return false;
  };
  const wanted = outlinePixels(objects, truth);
  let total = 0;
  let recalled = 0;
  for (let pixel = 0; pixel < wanted.length; pixel++) {
    if (!wanted[pixel] || objects[pixel] === 0) continue;
    total++;
    if (isFoundNear(pixel % width, Math.floor(pixel / width))) recalled++;
  }
  return total > 0 ? recalled / total : null;
}

/** `ids` holds a superpixel id for each of the truth's pixels. Ids may have gaps. */
export function tallySuperpixels(ids: ArrayLike<number>, truth: Truth): SuperpixelTally {
  const partsBySuperpixel = new Map<number, number[]>();
  for (const [superpixel, object, pixels] of countPairs(ids, truth.objects)) {
    const parts = once(partsBySuperpixel, superpixel, () => []);
    if (object !== 0) parts.push(pixels);
  }
  let total = 0;
  let right = 0;
  let leaked = 0;
  for (const parts of partsBySuperpixel.values()) {
    const size = sum(parts);
    total += size;
    right += Math.max(0, ...parts);
    leaked += sum(parts.map((part) => Math.min(part, size - part)));
  }
  return {
    superpixels: partsBySuperpixel.size,
    boundaryRecall: boundaryRecall(ids, truth),
    undersegmentationError: total > 0 ? leaked / total : null,
    achievableAccuracy: total > 0 ? right / total : null,
  };
}

/** The mean of each score over the frames that have it. */
export function scoreSuperpixels(tallies: readonly SuperpixelTally[]): SuperpixelScores {
  const meanOf = (name: keyof SuperpixelScores): number => mean(tallies.flatMap((tally) => tally[name] ?? []));
  return {
    superpixels: meanOf('superpixels'),
    boundaryRecall: meanOf('boundaryRecall'),
    undersegmentationError: meanOf('undersegmentationError'),
    achievableAccuracy: meanOf('achievableAccuracy'),
  };
}
