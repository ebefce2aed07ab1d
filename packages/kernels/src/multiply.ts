import type { Matrix } from '@depthcut/core';
import { withArena, type Arena } from './arena';
import { putMatrix, takeMatrix, zeroMatrix, type ArenaMatrix } from './arena-matrix';
import { kernels } from './kernels';

export interface MultiplyOptions {
  readonly transposeA?: boolean;
  readonly transposeB?: boolean;
  /** Rounds the operands to about one part in 4,000 of their largest neighbours, for speed: enough for a net. */
  readonly coarse?: boolean;
}

/** C += A·B, in the arena. */
export function multiplyAdd(a: ArenaMatrix, b: ArenaMatrix, c: ArenaMatrix, options: MultiplyOptions = {}): void {
  const [aRow, aDepth] = options.transposeA ? [1, a.columns] : [a.columns, 1];
  const [bDepth, bColumn] = options.transposeB ? [1, b.columns] : [b.columns, 1];
  const depth = options.transposeA ? a.rows : a.columns;
  withArena((arena) => {
    const scratch = arena.allocate(kernels().multiplyScratchSize(c.columns));
    kernels().multiplyAdd(
      a.address,
      aRow,
      aDepth,
      b.address,
      bDepth,
      bColumn,
      c.address,
      c.rows,
      c.columns,
      depth,
      options.coarse ? 1 : 0,
      scratch,
    );
  });
}

/** A·B, as a new matrix in the arena. */
export function productOf(arena: Arena, a: ArenaMatrix, b: ArenaMatrix, options: MultiplyOptions = {}): ArenaMatrix {
  const c = zeroMatrix(arena, options.transposeA ? a.columns : a.rows, options.transposeB ? b.rows : b.columns);
  multiplyAdd(a, b, c, options);
  return c;
}

export function multiply(a: Matrix, b: Matrix, options: MultiplyOptions = {}): Matrix {
  return withArena((arena) => takeMatrix(arena, productOf(arena, putMatrix(arena, a), putMatrix(arena, b), options)));
}
