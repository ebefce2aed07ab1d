// A smooth stand-in for mean IoU, in which a rare class counts as much as a common one.
import { createMatrix, type Matrix } from '@depthcut/core/internal';
import type { CellAmounts } from '../vote';

/** 1 − the mean IoU of the classes that `truth` holds, and its gradient at the logits of which `shares` is the softmax. */
export function overlapLoss(shares: Matrix, { cells, amounts }: CellAmounts): { loss: number; gradient: Matrix } {
  const { rows, columns, values } = shares;
  const masses = new Float32Array(rows);
  const [shared, unions] = [new Float64Array(columns), new Float64Array(columns)];
  cells.forEach((cell, entry) => {
    masses[Math.floor(cell / columns)] += amounts[entry];
    shared[cell % columns] += amounts[entry] * values[cell];
    unions[cell % columns] += amounts[entry] * (1 - values[cell]);
  });
  for (let row = 0, at = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++) unions[column] += masses[row] * values[at++];
  }

  const present = new Set(cells.map((cell) => cell % columns));
  const [pushes, pulls] = [new Float32Array(columns), new Float32Array(columns)];
  let loss = 0;
  for (const column of present) {
    const overlap = shared[column] / unions[column];
    loss += (1 - overlap) / present.size;
    pushes[column] = overlap / (unions[column] * present.size);
    pulls[column] = (1 + overlap) / (unions[column] * present.size);
  }

  // First at the shares, then back through the softmax.
  const gradient = createMatrix(rows, columns);
  const slopes = gradient.values;
  cells.forEach((cell, entry) => (slopes[cell] -= amounts[entry] * pulls[cell % columns]));
  for (let row = 0, first = 0; row < rows; row++, first += columns) {
    let expected = 0;
    for (let column = 0, at = first; column < columns; column++, at++) {
      slopes[at] += masses[row] * pushes[column];
      expected += values[at] * slopes[at];
    }
    for (let at = first; at < first + columns; at++) slopes[at] = values[at] * (slopes[at] - expected);
  }
  return { loss, gradient };
}
