import { withArena, type Address, type Arena } from './arena';
import { kernels } from './kernels';

/** Matrices handled at once, one in each SIMD lane. */
export const LANES = 4;

/** Four symmetric matrices in the arena: their lower triangles row by row, with the four values of an entry together. */
export interface LaneMatrices {
  readonly address: Address;
  readonly size: number;
}

/** The entries on and below the diagonal. */
export function triangleSize(size: number): number {
  return (size * (size + 1)) / 2;
}

export function allocateLaneMatrices(arena: Arena, size: number): LaneMatrices {
  return { address: arena.allocate(LANES * triangleSize(size)), size };
}

/** Each positive semi-definite A becomes the Cholesky factor of A + ridge·I, with the logarithm of its diagonal. */
export function logCholesky({ address, size }: LaneMatrices, ridge: number): void {
  kernels().logCholeskyLanes(address, size, ridge);
}

/** Each positive semi-definite A becomes the matrix logarithm of A + ridge·I. */
export function matrixLogarithm({ address, size }: LaneMatrices, ridge: number): void {
  withArena((arena) => {
    kernels().logarithmLanes(address, size, ridge, arena.allocate(LANES * (triangleSize(size) + 3 * size)));
  });
}
