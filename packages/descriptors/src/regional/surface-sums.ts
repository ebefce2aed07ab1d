import type { Matrix, Products } from '@depthcut/core';
import { listRegionMembers, sumListedRows, takeMatrix, withArena, zeroMatrix } from '@depthcut/kernels/internal';
import { kernels } from '../kernels';

/**
 * The columns of `sumSurfaces`. x, y and z are metres from the camera along the room's axes, so y points up. `column`
 * and `row` run from −0.5 to 0.5 over the image. The last four count pixels on the image's borders.
 */
export const SURFACE_SUMS = {
  pixels: 0,
  area: 1,
  measured: 2,
  depth: 3,
  x: 4,
  y: 5,
  z: 6,
  xy: 7,
  xx: 8,
  yy: 9,
  zz: 10,
  xz: 11,
  normalX: 12,
  normalY: 13,
  normalZ: 14,
  yz: 15,
  facingUp: 16,
  facingDown: 17,
  upright: 18,
  columnRow: 19,
  column: 20,
  row: 21,
  columnSquared: 22,
  rowSquared: 23,
  top: 24,
  bottom: 25,
  left: 26,
  right: 27,
} as const;

const ROW = 32;

export type Surfaces = Pick<Products, 'depth' | 'points' | 'normals' | 'room' | 'superpixels' | 'regions'>;

/** A row of `SURFACE_SUMS` for each region. `area` is in square metres times fx·fy. */
export function sumSurfaces({ depth, points, normals, room, superpixels, regions }: Surfaces): Matrix {
  const { width, height, count, labels } = superpixels;
  return withArena((arena) => {
    const planes = arena.put(Uint32Array.from([...points, ...normals.coarse], (plane) => arena.put(plane)));
    const axes = arena.put(Float32Array.from(room.axes.flat()));
    const table = zeroMatrix(arena, count + 1, ROW);
    kernels().sumSurfaces(
      planes,
      arena.put(depth.measured),
      arena.put(labels),
      width,
      height,
      count,
      axes,
      table.address,
    );

    const sums = arena.view(Float32Array, table.address, count * ROW);
    for (let x = 0; x < width; x++) {
      sums[labels[x] * ROW + SURFACE_SUMS.top]++;
      sums[labels[(height - 1) * width + x] * ROW + SURFACE_SUMS.bottom]++;
    }
    for (let y = 0; y < height; y++) {
      sums[labels[y * width] * ROW + SURFACE_SUMS.left]++;
      sums[labels[(y + 1) * width - 1] * ROW + SURFACE_SUMS.right]++;
    }
    return takeMatrix(arena, sumListedRows(arena, table, listRegionMembers(arena, regions)));
  });
}
