// Splits a mask into the pieces that hang together in 3D.
import type { Patch } from './patch';

export interface Piece {
  readonly cells: number[];
  /** At how many places its surface carries on into what is not the object's. */
  leaks: number;
}

/** Depth over sideways distance. Up to the first (72°) neighbours are joined; up to the second (87°), if the slope is steady. */
export const STEEP = 3;
const GRAZING = 20;
/** A steady slope keeps within this share of itself for two cells on either side. Pixels that fly between two surfaces do not. */
const STEADY = 0.25;

function areJoined({ inverse, pitch, noise }: Patch, cell: number, stride: number): boolean {
  const change = inverse[cell + stride] - inverse[cell];
  const spacing = pitch * Math.min(inverse[cell], inverse[cell + stride]);
  if (Math.abs(change) <= STEEP * spacing + noise) return true;
  if (Math.abs(change) > GRAZING * spacing) return false;
  for (let from = cell - 2 * stride; from !== cell + 3 * stride; from += stride)
    if (Math.abs(inverse[from + stride] - inverse[from] - change) > noise + STEADY * Math.abs(change)) return false;
  return true;
}

/** At an edge, a sensor blends the near surface with the far one into a pixel that is joined to neither. */
function isFlying(patch: Patch, cell: number, stride: number): boolean {
  const before = patch.inverse[cell - stride];
  const after = patch.inverse[cell + stride];
  const own = patch.inverse[cell];
  if (Math.abs(after - before) <= 2 * patch.noise || (own - before) * (after - own) <= 0) return false;
  return before > 0 && after > 0 && !areJoined(patch, cell, stride) && !areJoined(patch, cell, -stride);
}

/** The mask's cells but for `spill` and flying pixels, largest piece first. */
export function findPieces(patch: Patch, spill: Uint8Array): Piece[] {
  const { inverse, inside, width } = patch;
  const strides = [1, -1, width, -width];
  const taken = spill.slice();
  for (const cell of patch.cells) if (isFlying(patch, cell, 1) || isFlying(patch, cell, width)) taken[cell] = 1;
  const pieces: Piece[] = [];
  for (const seed of patch.cells) {
    if (taken[seed]) continue;
    taken[seed] = 1;
    const piece = { cells: [seed], leaks: 0 };
    for (let index = 0; index < piece.cells.length; index++) {
      const cell = piece.cells[index];
      for (let side = 0; side < 4; side++) {
        const next = cell + strides[side];
        const isOwn = inside[next] > spill[next];
        if ((isOwn && taken[next]) || inverse[next] === 0 || !areJoined(patch, cell, strides[side])) continue;
        if (!isOwn) piece.leaks++;
        else {
          taken[next] = 1;
          piece.cells.push(next);
        }
      }
    }
    pieces.push(piece);
  }
  return pieces.sort((first, second) => second.cells.length - first.cells.length);
}
