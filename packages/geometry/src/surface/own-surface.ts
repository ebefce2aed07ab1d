import type { Frame } from '@depthcut/core';
import { rayScaleOf } from '../lens';
import { samplePatch, type Mask, type Patch } from './patch';
import { findPieces, STEEP, type Piece } from './pieces';
import { findSpill } from './spill';

/** As shares of the largest piece: a smaller one is a speck, and a larger one is too much to be stray pixels. */
const SPECK = 0.004;
const SUBSTANTIAL = 0.07;
/** A piece between those belongs to something else if it has more leaks than this for each of its cells. */
const MOST_LEAKS = 0.1;

/** Columns, rows and metres of depth. */
type Extent = { low: number; high: number }[];

function extentOf({ inverse, width }: Patch, cells: readonly number[]): Extent {
  let [left, right, first, last, least, most] = [Infinity, 0, Infinity, 0, Infinity, 0];
  for (const cell of cells) {
    left = Math.min(left, cell % width);
    right = Math.max(right, cell % width);
    first = Math.min(first, cell);
    last = Math.max(last, cell);
    least = Math.min(least, inverse[cell]);
    most = Math.max(most, inverse[cell]);
  }
  return [
    { low: left, high: right },
    { low: Math.floor(first / width), high: Math.floor(last / width) },
    { low: 1 / most, high: 1 / least },
  ];
}

/**
 * The largest piece, and the others that can be parts of the same thing: the far half of a sofa behind a table, or a
 * chair's legs. Such a part lies no farther in front or behind than its own width, plus what a surface could cover
 * while hidden between them.
 */
function ownCells(patch: Patch, [main, ...others]: readonly Piece[]): number[] {
  const own = main.cells.slice();
  const extent = extentOf(patch, own);
  const cellSize = patch.pitch * extent[2].low;
  for (const { cells, leaks } of others) {
    const share = cells.length / main.cells.length;
    if (share < SPECK) break;
    if (share < SUBSTANTIAL && leaks > MOST_LEAKS * cells.length) continue;
    const part = extentOf(patch, cells);
    const [across, down, deep] = part.map(({ low, high }, axis) =>
      Math.max(0, low - extent[axis].high, extent[axis].low - high),
    );
    if (deep > cellSize * (Math.sqrt(cells.length) + STEEP * Math.hypot(across, down))) continue;
    part.forEach(({ low, high }, axis) => {
      extent[axis] = { low: Math.min(low, extent[axis].low), high: Math.max(high, extent[axis].high) };
    });
    for (const cell of cells) own.push(cell);
  }
  return own;
}

/**
 * Points spread over an object's own surface, as x, y, z, x, y, z … in the frame's camera; none if it has no measured
 * depth. What its mask holds of the surroundings is left out.
 */
export function ownSurface(frame: Frame, instances: ArrayLike<number>, mask: Mask): Float32Array {
  const patch = samplePatch(frame, instances, mask);
  if (!patch) return new Float32Array(0);
  const { left, top, step, width, inverse } = patch;
  const { fx, fy, cx, cy } = frame.camera;
  const scaleAt = rayScaleOf(frame.camera);
  const pieces = findPieces(patch, findSpill(patch));
  const cells = pieces.length > 0 ? ownCells(patch, pieces) : patch.cells;
  const points = new Float32Array(3 * cells.length);
  for (let index = 0; index < cells.length; index++) {
    const z = 1 / inverse[cells[index]];
    const across = (left + (cells[index] % width) * step - cx) / fx;
    const down = (top + Math.floor(cells[index] / width) * step - cy) / fy;
    const scale = z * scaleAt(across, down);
    points[3 * index] = across * scale;
    points[3 * index + 1] = down * scale;
    points[3 * index + 2] = z;
  }
  return points;
}
