import type { Matrix, Size } from '@depthcut/core/internal';

/** Keys' cubic kernel, with the constant that PyTorch takes. */
function cubic(distance: number): number {
  const [a, x] = [-0.75, Math.abs(distance)];
  return x <= 1 ? ((a + 2) * x - (a + 3)) * x * x + 1 : a * (((x - 5) * x + 8) * x - 4);
}

/** Resizes the middle axis of values laid out as [outer][from][inner]. */
function resizeAxis(values: Float32Array, from: number, to: number, inner: number): Float32Array {
  const outer = values.length / (from * inner);
  const resized = new Float32Array(outer * to * inner);
  for (let line = 0; line < outer * to; line++) {
    const centre = (((line % to) + 0.5) * from) / to - 0.5;
    for (let tap = Math.floor(centre) - 1; tap <= Math.floor(centre) + 2; tap++) {
      const source = (Math.floor(line / to) * from + Math.min(Math.max(tap, 0), from - 1)) * inner;
      const weight = cubic(tap - centre);
      for (let at = 0; at < inner; at++) resized[line * inner + at] += weight * values[source + at];
    }
  }
  return resized;
}

/** The position vectors of a square grid, resized bicubically to another grid. */
export function resizePositions({ rows, columns, values }: Matrix, grid: Size): Float32Array {
  const side = Math.sqrt(rows);
  return resizeAxis(resizeAxis(values, side, grid.height, side * columns), side, grid.width, columns);
}
