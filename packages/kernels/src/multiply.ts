import type { Matrix } from '@depthcut/core';
import { withArena } from './arena';
import { putMatrix, takeMatrix, zeroMatrix, type ArenaMatrix } from './arena-matrix';
import { kernels } from './kernels';

export interface Transposes {
  readonly transposeA?: boolean;
  readonly transposeB?: boolean;
}

/** C += A·B, in the arena. */
export function multiplyAdd(a: ArenaMatrix, b: ArenaMatrix, c: ArenaMatrix, transposes: Transposes = {}): void {
  const [aRow, aDepth] = transposes.transposeA ? [1, a.columns] : [a.columns, 1];
  const [bDepth, bColumn] = transposes.transposeB ? [1, b.columns] : [b.columns, 1];
  const depth = transposes.transposeA ? a.rows : a.columns;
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
      scratch,
    );
  });
}

export function multiply(a: Matrix, b: Matrix, transposes: Transposes = {}): Matrix {
  return withArena((arena) => {
    const c = zeroMatrix(arena, transposes.transposeA ? a.columns : a.rows, transposes.transposeB ? b.rows : b.columns);
    multiplyAdd(putMatrix(arena, a), putMatrix(arena, b), c, transposes);
    return takeMatrix(arena, c);
  });
}
