import { selectRows, type Matrix } from '@depthcut/core/internal';
import { withArena, type Address, type Arena } from './arena';
import { putMatrix, roundUp, takeMatrix, zeroMatrix, type ArenaMatrix } from './arena-matrix';
import { kernels } from './kernels';
import { addMultiple, dotProduct, rowAddress, VECTOR_ALIGNMENT } from './vectors';

export interface Eigen {
  /** Largest first. */
  readonly values: Float64Array;
  /** A unit row for each value. */
  readonly vectors: Matrix;
}

/** `beside[i]` joins `diagonal[i]` and `diagonal[i + 1]`. */
interface Tridiagonal {
  readonly diagonal: Float64Array;
  readonly beside: Float64Array;
}

/** An entry this small against the whole matrix is rounding. */
const NEGLIGIBLE = 1e-9;
const MOST_SWEEPS = 60;

/** The first `count` rows r of a matrix become r − (r·u)·u. */
function reflectRows(matrix: ArenaMatrix, count: number, u: Address): void {
  const length = roundUp(count, VECTOR_ALIGNMENT);
  for (let row = 0; row < count; row++) {
    addMultiple(rowAddress(matrix, row), u, -dotProduct(rowAddress(matrix, row), u, length), length);
  }
}

/** Householder's reduction. Each row is left holding the u, with |u|² = 2, of the reflection that cleared it. */
function tridiagonalise(arena: Arena, matrix: ArenaMatrix): Tridiagonal {
  const [diagonal, beside] = [new Float64Array(matrix.rows), new Float64Array(matrix.rows)];
  const w = arena.allocate(matrix.columns);
  const products = arena.view(Float32Array, w, matrix.columns);
  for (let count = matrix.rows - 1; count >= 0; count--) {
    const u = rowAddress(matrix, count);
    const values = arena.view(Float32Array, u, matrix.columns);
    diagonal[count] = values[count];
    values.fill(0, count);
    const squares = values.reduce((sum, value) => sum + value * value, 0);
    if (squares === 0) continue;
    const last = values[count - 1];
    const norm = Math.sqrt(squares) * (last < 0 ? -1 : 1);
    beside[count - 1] = -norm;
    values[count - 1] += norm;
    values.set(values.map((value) => value / Math.sqrt(squares + last * norm)));

    const length = roundUp(count, VECTOR_ALIGNMENT);
    products.fill(0);
    for (let row = 0; row < count; row++) products[row] = dotProduct(rowAddress(matrix, row), u, length);
    addMultiple(w, u, -dotProduct(u, w, length) / 2, length);
    for (let row = 0; row < count; row++) {
      addMultiple(rowAddress(matrix, row), u, -products[row], length);
      addMultiple(rowAddress(matrix, row), w, -values[row], length);
    }
  }
  return { diagonal, beside };
}

/** One QL step with Wilkinson's shift on the block from `first` to `last`. The basis's rows turn with it. */
function sweep({ diagonal, beside }: Tridiagonal, first: number, last: number, basis: ArenaMatrix): void {
  const gap = (diagonal[first + 1] - diagonal[first]) / (2 * beside[first]);
  const shift = diagonal[first] - beside[first] / (gap + Math.hypot(gap, 1) * (gap < 0 ? -1 : 1));
  let [sine, cosine, change, lead] = [1, 1, 0, diagonal[last] - shift];
  for (let row = last - 1; row >= first; row--) {
    const bulge = sine * beside[row];
    const kept = cosine * beside[row];
    const radius = Math.sqrt(bulge * bulge + lead * lead);
    beside[row + 1] = radius;
    sine = radius > 0 ? bulge / radius : 0;
    cosine = radius > 0 ? lead / radius : 1;
    const lower = diagonal[row + 1] - change;
    const mixed = (diagonal[row] - lower) * sine + 2 * cosine * kept;
    change = sine * mixed;
    diagonal[row + 1] = lower + change;
    lead = cosine * mixed - kept;
    kernels().rotatePair(rowAddress(basis, row), rowAddress(basis, row + 1), cosine, sine, basis.columns);
  }
  diagonal[first] -= change;
  beside[first] = lead;
  beside[last] = 0;
}

function diagonalise(reduced: Tridiagonal, basis: ArenaMatrix): void {
  const { diagonal, beside } = reduced;
  const largest = diagonal.reduce((most, value, row) => Math.max(most, Math.abs(value) + Math.abs(beside[row])), 0);
  for (let first = 0; first < diagonal.length; first++) {
    for (let sweeps = 0; sweeps < MOST_SWEEPS; sweeps++) {
      let last = first;
      while (Math.abs(beside[last]) > NEGLIGIBLE * largest) last++;
      if (last === first) break;
      sweep(reduced, first, last, basis);
    }
  }
}

/** The eigenvalues and eigenvectors of a symmetric matrix, in single precision: for sizes in the thousands. */
export function symmetricEigen(matrix: Matrix): Eigen {
  const size = matrix.rows;
  return withArena((arena) => {
    const reflections = putMatrix(arena, matrix, roundUp(size, VECTOR_ALIGNMENT));
    const basis = zeroMatrix(arena, size, reflections.columns);
    const reduced = tridiagonalise(arena, reflections);
    for (let row = 0; row < size; row++) {
      arena.view(Float32Array, rowAddress(basis, row), size)[row] = 1;
      reflectRows(basis, row, rowAddress(reflections, row));
    }
    diagonalise(reduced, basis);
    const order = [...reduced.diagonal.keys()].sort(
      (first, second) => reduced.diagonal[second] - reduced.diagonal[first],
    );
    return {
      values: Float64Array.from(order, (row) => reduced.diagonal[row]),
      vectors: selectRows(takeMatrix(arena, basis, size), order),
    };
  });
}
