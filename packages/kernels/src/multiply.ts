import type { Matrix } from '@depthcut/core';
import { withArena } from './arena';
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

export function multiply(a: Matrix, b: Matrix, options: MultiplyOptions = {}): Matrix {
  return withArena((arena) => {
    const c = zeroMatrix(arena, options.transposeA ? a.columns : a.rows, options.transposeB ? b.rows : b.columns);
    multiplyAdd(putMatrix(arena, a), putMatrix(arena, b), c, options);
    return takeMatrix(arena, c);
  });
}
