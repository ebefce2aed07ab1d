// Batch normalisation (Ioffe and Szegedy, 2015), column by column.
import { withArena, type ArenaMatrix } from '@depthcut/kernels/internal';
import { kernels } from '../kernels';
import type { ColumnScale } from '../net/columns';

/** Each column's mean and mean square. */
export interface Moments {
  readonly means: Float32Array;
  readonly squares: Float32Array;
}

/** The deviation and the mean that each column is given. */
export interface Norm {
  readonly gains: Float32Array;
  readonly shifts: Float32Array;
}

const LEAST_VARIANCE = 1e-5;

function sumColumns(first: ArenaMatrix, second: ArenaMatrix): [sums: Float32Array, products: Float32Array] {
  const { rows, columns } = first;
  return withArena((arena) => {
    const [sums, products] = [arena.zeros(columns), arena.zeros(columns)];
    kernels().sumColumns(first.address, second.address, rows, columns, sums, products);
    return [arena.take(Float32Array, sums, columns), arena.take(Float32Array, products, columns)];
  });
}

export function columnMoments(matrix: ArenaMatrix): Moments {
  const [means, squares] = sumColumns(matrix, matrix).map((sums) => sums.map((sum) => sum / matrix.rows));
  return { means, squares };
}

function inverseDeviations({ means, squares }: Moments): Float32Array {
  return means.map((mean, column) => 1 / Math.sqrt(Math.max(squares[column] - mean * mean, 0) + LEAST_VARIANCE));
}

export function normalisingScale(moments: Moments, { gains, shifts }: Norm): ColumnScale {
  const factors = inverseDeviations(moments).map((inverse, column) => inverse * gains[column]);
  return { factors, offsets: shifts.map((shift, column) => shift - factors[column] * moments.means[column]) };
}

/** Writes the scaled `input`, plus any `addend` and with negative values cut to zero, to `target`. */
export function scaleAndRectify(input: ArenaMatrix, scale: ColumnScale, target: number, addend?: ArenaMatrix): void {
  const { address, rows, columns } = input;
  withArena((arena) => {
    const [factors, offsets] = [arena.put(scale.factors), arena.put(scale.offsets)];
    const shares = arena.put(new Float32Array(columns).fill(addend ? 1 : 0));
    kernels().mixColumns(address, factors, addend?.address ?? address, shares, offsets, 0, rows, columns, target);
  });
}

/** Writes the gradient at `input` to `target`, given that at its normalised values. Returns the norm's own. */
export function backThroughNorm(
  input: ArenaMatrix,
  moments: Moments,
  { gains }: Norm,
  gradient: ArenaMatrix,
  target: number,
): Norm {
  const { rows, columns } = input;
  const { means } = moments;
  const inverses = inverseDeviations(moments);
  const [shiftSlopes, products] = sumColumns(gradient, input);
  const gainSlopes = products.map((sum, column) => (sum - means[column] * shiftSlopes[column]) * inverses[column]);

  // Each value also moves its column's mean and deviation, which takes back what all values ask for alike.
  const direct = gains.map((gain, column) => gain * inverses[column]);
  const byValue = direct.map((factor, column) => (-factor * inverses[column] * gainSlopes[column]) / rows);
  const offsets = direct.map(
    (factor, column) => (-factor * shiftSlopes[column]) / rows - byValue[column] * means[column],
  );
  withArena((arena) => {
    const [first, second, third] = [direct, byValue, offsets].map(arena.put);
    kernels().mixColumns(gradient.address, first, input.address, second, third, -Infinity, rows, columns, target);
  });
  return { gains: gainSlopes, shifts: shiftSlopes };
}
