// The rows of the paper's table. Each reads the first few descriptors of `cpmc-o2p`, and so a prefix of its features.
import { selectRows, type Matrix } from '@depthcut/core/internal';
import type { OverlapSample } from '@depthcut/regressors/internal';

export interface AblationRow {
  readonly title: string;
  /** The paper's mean recall, in percent. */
  readonly published: number;
  /** The last descriptor that it reads. */
  readonly upTo: string;
  /** Proposals a frame in training, and in labelling. */
  readonly trainedOn: number;
  readonly top: number;
  readonly share: number;
}

const CHANGES: readonly Partial<AblationRow>[] = [
  { title: 'Colour only, trained on true masks', published: 13.83, upTo: 'lbp', trainedOn: 0, top: 150, share: 1 },
  { title: '+ 150 proposals in training', published: 16.22, trainedOn: 150 },
  { title: '+ spin images', published: 17.5, upTo: 'spin' },
  { title: '+ box features', published: 17.99, upTo: 'box' },
  { title: 'K = 300', published: 18.85, trainedOn: 300, top: 300 },
  { title: 'r = 2/3', published: 19.8, share: 2 / 3 },
  { title: '+ masked spin images', published: 20.56, upTo: 'masked-spin' },
];

export const ROWS = CHANGES.map((_, row) => Object.assign({}, ...CHANGES.slice(0, row + 1)) as AblationRow);

export function cutMatrix(matrix: Matrix, top: number, columns: number): Matrix {
  const rows = Math.min(top, matrix.rows);
  const values = new Float32Array(rows * columns);
  for (let row = 0; row < rows; row++) {
    values.set(matrix.values.subarray(row * matrix.columns, row * matrix.columns + columns), row * columns);
  }
  return { rows, columns, values };
}

/** The first `columns` features of the true objects and the best `top` proposals. */
export function cutSample(sample: OverlapSample, top: number, columns: number, classCount: number): OverlapSample {
  const width = sample.factors.length;
  const rows = [...sample.ranks.keys()].filter((row) => sample.ranks[row] < top);
  const bytes = new Uint8Array(rows.length * columns);
  rows.forEach((row, at) => bytes.set(sample.bytes.subarray(row * width, row * width + columns), at * columns));
  // Every row standardises by the mean and deviation of all the regions.
  const shrink = (sums: Float32Array): Float32Array =>
    sums.slice(0, columns).map((sum) => (rows.length > 0 ? (sum * rows.length) / sample.ranks.length : 0));
  return {
    bytes,
    factors: sample.factors.subarray(0, columns),
    offsets: sample.offsets.subarray(0, columns),
    sums: shrink(sample.sums),
    squares: shrink(sample.squares),
    overlaps: selectRows({ rows: sample.ranks.length, columns: classCount, values: sample.overlaps }, rows).values,
    ranks: Int32Array.from(rows, (row) => sample.ranks[row]),
  };
}
