import { nestTensors, selectRows, tensorsUnder, type Matrix, type Random, type Samples } from '@depthcut/core/internal';
import { toByteMatrix, type ByteMatrix } from '@depthcut/learn/internal';
import { countClasses } from '../grid';

/** Some of a frame's labelled cells. The byte matrix has their features, and some unlabelled cells are nested in it. */
export type CellSample = ByteMatrix & {
  /** Each one's position in the class list. */
  readonly columns: Uint16Array;
  /** Of all the frame's cells, by class. */
  readonly counts: Float32Array;
  /** All the frame's cells, labelled or not. */
  readonly total: Float32Array;
};

/** Fewer samples than this count as few. */
export const ENOUGH_SAMPLES = 200;
export const CELLS_A_CLASS = 48;
/** One unlabelled cell is kept in this many. */
export const UNLABELLED_STEP = 16;

/** `numbers` are as `truthOnGrid` gives them. */
export function sampleCells(vectors: Matrix, numbers: Uint16Array, classCount: number, random: Random): CellSample {
  const taken = new Int32Array(classCount + 1);
  const shuffled = random.sample(numbers.length, numbers.length);
  const cells = shuffled.filter((cell) => numbers[cell] > 0 && taken[numbers[cell]]++ < CELLS_A_CLASS);
  const unlabelled = shuffled.filter((cell) => numbers[cell] === 0 && taken[0]++ % UNLABELLED_STEP === 0);
  return {
    ...toByteMatrix(selectRows(vectors, cells)),
    ...nestTensors({ unlabelled: toByteMatrix(selectRows(vectors, unlabelled)) }),
    columns: Uint16Array.from(cells, (cell) => numbers[cell] - 1),
    counts: countClasses(numbers, classCount),
    total: Float32Array.of(numbers.length),
  };
}

export function unlabelledOf(sample: CellSample): ByteMatrix {
  return tensorsUnder<ByteMatrix>(sample, 'unlabelled');
}

export function countsOf(samples: Samples<CellSample>): Float32Array[] {
  return Array.from({ length: samples.count }, (_, index) => samples.get(index).counts.slice());
}
