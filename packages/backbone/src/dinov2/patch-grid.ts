import type { Size } from '@depthcut/core/internal';

/** Input pixels along the side of a patch. */
export const PATCH = 14;

/**
 * The patches of an input that has the view's shape and a longer side of `side` pixels. A view over twice as long as it
 * is wide would get too few rows: it keeps half of `side` across, as long as it has no more patches than a square would.
 */
export function patchGrid({ width, height }: Size, side: number): Size {
  const usual = Math.max(1, Math.round(side / PATCH));
  const aspect = Math.max(width, height) / Math.min(width, height);
  const length = Math.min(Math.max(usual, (usual * aspect) / 2), usual * Math.sqrt(aspect));
  const shorter = Math.max(1, Math.round(length / aspect));
  const longer = Math.min(Math.round(length), Math.floor(usual ** 2 / shorter));
  return width >= height ? { width: longer, height: shorter } : { width: shorter, height: longer };
}
