import {
  ConfigError,
  type ClassList,
  type DenseFeatures,
  type Features,
  type NumericArray,
  type Size,
  type Truth,
  type View,
} from '@depthcut/core/internal';
import { resampleLabels, turnImage, turnSize } from '@depthcut/geometry/internal';
import type { CellAmounts } from '@depthcut/learn/internal';

export function asDense(backbone: Features): DenseFeatures {
  if ('vectors' in backbone) return backbone;
  throw new ConfigError('The backbone of a net must be a dense descriptor.');
}

/** The grid on which a dense descriptor's vectors lie, row by row. One that states none may show it by its pixels. */
export function gridOf({ pixels, grid }: DenseFeatures, view: Size): Size {
  if (grid) return grid;
  let width = 1;
  while (width < pixels.length && pixels[width] % view.width > pixels[width - 1] % view.width) width++;
  let rising = 1;
  while (rising < pixels.length && pixels[rising] > pixels[rising - 1]) rising++;
  if (rising === pixels.length && rising % width === 0) return { width, height: rising / width };
  throw new ConfigError('The backbone of a net must give one vector for each cell of a grid, row by row.');
}

function onGrid(ids: ArrayLike<number>, size: Size, { turns = 0 }: View, grid: Size): Int32Array {
  const stored = turnSize(grid, turns);
  return turnImage(resampleLabels(ids, size, stored), stored, turns);
}

/** For each cell of a grid that spans the view, its class's position in the list plus 1, or 0 where it has none. */
export function truthOnGrid(truth: Truth, view: View, grid: Size, classes: ClassList): Uint16Array {
  const numbers = new Uint16Array(65_536);
  classes.forEach(({ id }, column) => (numbers[id] = column + 1));
  const ids = onGrid(truth.labels, truth, view, grid);
  return new Uint16Array(ids.length).map((_, cell) => numbers[ids[cell]]);
}

/** For each cell, 2 where the object `reach` cells to any side is another, else 1; and 0 where it has no object. */
export function outlinesOnGrid(truth: Truth, view: View, grid: Size, reach: number): Uint8Array {
  const objects = onGrid(truth.objects, truth, view, grid);
  const numbers = new Uint8Array(objects.length).fill(1);
  const compare = (cell: number, other: number): void => {
    if (objects[cell] !== objects[other]) numbers[cell] = numbers[other] = 2;
  };
  for (let cell = 0; cell < objects.length; cell++) {
    if ((cell % grid.width) + reach < grid.width) compare(cell, cell + reach);
    if (cell + reach * grid.width < objects.length) compare(cell, cell + reach * grid.width);
  }
  return numbers.map((number, cell) => (objects[cell] > 0 ? number : 0));
}

/** The share of the labelled cells that each class has, given each frame's counts. */
export function classShares(counts: Iterable<Float32Array>, classCount: number): Float32Array {
  const totals = new Float64Array(classCount);
  for (const frame of counts) frame.forEach((count, column) => (totals[column] += count));
  const total = Math.max(
    1,
    totals.reduce((sum, count) => sum + count),
  );
  return Float32Array.from(totals, (count) => count / total);
}

export function countClasses(numbers: Uint16Array, classCount: number): Float32Array {
  const counts = new Float32Array(classCount);
  for (const number of numbers) if (number > 0) counts[number - 1]++;
  return counts;
}

/**
 * Cells' numbers, in rows of `width`, as amounts on a grid that is `stride` times coarser. A cell has its class's weight,
 * divided by the number of cells.
 */
export function truthOfBatch(numbers: NumericArray, width: number, stride: number, weights: Float32Array): CellAmounts {
  const [cells, amounts] = [new Int32Array(numbers.length), new Float32Array(numbers.length)];
  let labelled = 0;
  for (let row = 0, cell = 0; cell < numbers.length; row++) {
    const firstOutput = Math.floor(row / stride) * (width / stride);
    for (let x = 0; x < width; x++, cell++) {
      if (numbers[cell] === 0) continue;
      cells[labelled] = (firstOutput + Math.floor(x / stride)) * weights.length + numbers[cell] - 1;
      amounts[labelled++] = weights[numbers[cell] - 1] / numbers.length;
    }
  }
  return { cells: cells.subarray(0, labelled), amounts: amounts.subarray(0, labelled) };
}
