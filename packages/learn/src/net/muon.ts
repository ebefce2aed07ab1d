// Muon (Jordan et al., 2024): momentum whose singular values are all brought near 1, so that weak directions learn too.
import { productOf, withArena, zeroMatrix, type Arena, type ArenaMatrix } from '@depthcut/kernels/internal';
import type { Parameter } from './adamw';
import { blend } from './layers';

const MOMENTUM = 0.95;
/** Each round maps a singular value s to a·s + b·s³ + c·s⁵. */
const [A, B, C] = [3.4445, -4.775, 2.0315];
const ROUNDS = 5;
/** The root mean square of a step at rate 1: about AdamW's, so that both take the same rate and decay. */
const STEP_SIZE = 0.2;

/** The matrix with the same singular vectors, and singular values from 0.7 to 1.2 but for the very smallest. */
export function orthogonalise(arena: Arena, matrix: ArenaMatrix): ArenaMatrix {
  // The rounds run on the small Gram matrix, and their product is applied once.
  const isTall = matrix.rows >= matrix.columns;
  let gram = productOf(arena, matrix, matrix, { transposeA: isTall, transposeB: !isTall });
  const size = gram.rows;
  const identity = zeroMatrix(arena, size, size);
  let squaredNorm = Number.MIN_VALUE;
  for (let diagonal = 0; diagonal < size * size; diagonal += size + 1) {
    arena.view(Float32Array, identity.address, size * size)[diagonal] = 1;
    squaredNorm += arena.view(Float32Array, gram.address, size * size)[diagonal];
  }
  if (squaredNorm < 1e-30) return matrix;
  blend(gram, 1 / squaredNorm, gram, 0);

  let whole: ArenaMatrix | undefined;
  for (let round = 1; round <= ROUNDS; round++) {
    const factor = productOf(arena, gram, gram);
    blend(factor, C, gram, B);
    blend(factor, 1, identity, A);
    whole = whole ? productOf(arena, whole, factor) : factor;
    if (round < ROUNDS) gram = productOf(arena, factor, productOf(arena, gram, factor));
  }
  const [first, second] = isTall ? [matrix, whole ?? identity] : [whole ?? identity, matrix];
  const result = productOf(arena, first, second);
  blend(result, 1 / Math.sqrt(squaredNorm), result, 0);
  return result;
}

/** Changes the parameter and its `momentum`, and overwrites its gradient. */
export function muonStep(parameter: Parameter, momentum: ArenaMatrix, rate: number, decay: number): void {
  const { gradient, rows, columns } = parameter;
  blend(momentum, MOMENTUM, gradient, 1);
  // Nesterov's look-ahead.
  blend(gradient, 1, momentum, MOMENTUM);
  const stride = rate * STEP_SIZE * Math.sqrt(Math.max(rows, columns));
  withArena((arena) => blend(parameter, 1 - rate * decay, orthogonalise(arena, gradient), -stride));
}
