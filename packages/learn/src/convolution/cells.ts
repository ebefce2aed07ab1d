// Which cells of one grid feed which cells of another. Cells are numbered image by image, then row by row.
import { once, type Size } from '@depthcut/core/internal';
import type { ArenaMatrix } from '@depthcut/kernels/internal';

/** A batch of images of one size. */
export interface Grid extends Size {
  readonly images: number;
}

/** A row per cell of the grid, and a column per channel. */
export interface Maps extends ArenaMatrix {
  readonly grid: Grid;
}

/** The square of cells that a convolution reads. One of odd `size` is centred, and an even one starts at the cell. */
export interface Window {
  readonly size: number;
  readonly stride?: number;
  readonly dilation?: number;
}

/** Cell `to[i]` gains cell `from[i]` times `factor`. */
export interface Links {
  readonly from: Int32Array;
  readonly to: Int32Array;
  readonly factor: number;
}

export function cellCount({ images, width, height }: Grid): number {
  return images * width * height;
}

export function stridedGrid({ images, width, height }: Grid, { stride = 1 }: Window): Grid {
  return { images, width: Math.ceil(width / stride), height: Math.ceil(height / stride) };
}

const MOST_REMEMBERED = 64;

/** A camera's frames all have one size, so each table is made once. */
function remembered<Args extends unknown[], Table>(make: (...args: Args) => Table): (...args: Args) => Table {
  const tables = new Map<string, Table>();
  return (...args) => {
    if (tables.size > MOST_REMEMBERED) tables.clear();
    return once(tables, JSON.stringify(args), () => make(...args));
  };
}

function forEachCell({ images, width, height }: Grid, visit: (image: number, x: number, y: number) => void): void {
  for (let image = 0; image < images; image++) {
    for (let y = 0; y < height; y++) for (let x = 0; x < width; x++) visit(image, x, y);
  }
}

/** For each cell of the strided grid, the cells in its window, row by row; −1 outside the image. */
export const windowCells = remembered((grid: Grid, window: Window): Int32Array => {
  const { size, stride = 1, dilation = 1 } = window;
  const { width, height } = grid;
  const reach = ((size - 1) >> 1) * dilation;
  const cells = new Int32Array(cellCount(stridedGrid(grid, window)) * size * size);
  let at = 0;
  forEachCell(stridedGrid(grid, window), (image, centreX, centreY) => {
    for (let down = 0, y = centreY * stride - reach; down < size; down++, y += dilation) {
      for (let across = 0, x = centreX * stride - reach; across < size; across++, x += dilation) {
        cells[at++] = x >= 0 && x < width && y >= 0 && y < height ? (image * height + y) * width + x : -1;
      }
    }
  });
  return cells;
});

/** Bilinear enlargement to twice the size, where coarse cell i lies on fine cell 2i, as a 3×3 window puts it. */
export const enlargingLinks = remembered((coarse: Grid, fine: Grid): Links => {
  const from = new Int32Array(4 * cellCount(fine));
  let at = 0;
  forEachCell(fine, (image, x, y) => {
    for (let corner = 0; corner < 4; corner++) {
      const column = Math.min((x + (corner & 1)) >> 1, coarse.width - 1);
      const row = Math.min((y + (corner >> 1)) >> 1, coarse.height - 1);
      from[at++] = (image * coarse.height + row) * coarse.width + column;
    }
  });
  return { from, to: from.map((_, link) => link >> 2), factor: 1 / 4 };
});

/** From all cells of each image to their mean. */
export const averagingLinks = remembered((grid: Grid): Links => {
  const from = new Int32Array(cellCount(grid)).map((_, cell) => cell);
  const cellsEach = grid.width * grid.height;
  return { from, to: from.map((cell) => cell / cellsEach), factor: 1 / cellsEach };
});

/** From one cell an image to all of its cells. */
export function repeatingLinks(grid: Grid): Links {
  const { from, to } = averagingLinks(grid);
  return { from: to, to: from, factor: 1 };
}

/** From each cell to itself. */
export function sameLinks(grid: Grid): Links {
  const { from } = averagingLinks(grid);
  return { from, to: from, factor: 1 };
}

/** Splits each cell in four. A quarter takes half from its own cell, and the rest from the two that it touches. */
export const splittingLinks = remembered((coarse: Grid): Links => {
  const { width, height } = coarse;
  const from = new Int32Array(16 * cellCount(coarse));
  const beside = (at: number, length: number): number =>
    Math.min(Math.max((at >> 1) + 2 * (at & 1) - 1, 0), length - 1);
  let at = 0;
  forEachCell({ ...coarse, width: 2 * width, height: 2 * height }, (image, x, y) => {
    const row = (image * height + (y >> 1)) * width;
    from[at++] = from[at++] = row + (x >> 1);
    from[at++] = row + beside(x, width);
    from[at++] = (image * height + beside(y, height)) * width + (x >> 1);
  });
  return { from, to: from.map((_, link) => link >> 2), factor: 1 / 4 };
});
