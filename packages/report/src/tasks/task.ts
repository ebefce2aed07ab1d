import type { ClassList } from '@depthcut/core/internal';
import type { PairCount } from '@depthcut/metrics/internal';
import type { TallyContext } from '@depthcut/engine/internal';
import type { Chart, Figure, Key, Table } from '../format';
import type { OverlapSums } from '../overlap-curve';

/** An id for each of the truth's pixels. Of `outlines`, only the borders between ids are drawn, as key 1. */
export interface Sketch {
  readonly style: 'areas' | 'lines' | 'outlines';
  readonly ids: ArrayLike<number>;
  readonly keys: readonly Key[];
}

export type Sketches = Record<'truth' | 'prediction' | 'error', Sketch>;

export interface FrameContext extends TallyContext {
  /** The most proposals to score. */
  readonly top?: number;
}

export interface FrameDescription {
  /** One for each of the task's frame columns. */
  readonly values: readonly number[];
  /** True class, predicted class and amount. */
  readonly confusion?: readonly PairCount[];
  /** Added up by class over all frames, for the class table. */
  readonly classSums?: readonly (readonly [classId: number, ...amounts: number[]])[];
  readonly overlaps?: OverlapSums;
}

/** How one benchmark's results appear in a report. */
export interface ReportTask<Result = unknown, Tally = unknown, Scores = object> {
  /** Each key names one of the scores. */
  readonly headline: readonly Figure[];
  readonly frameColumns: readonly Figure[];
  readonly confusionUnit?: 'pixels' | 'objects';
  describeFrame(tally: Tally, context: FrameContext): FrameDescription;
  classTable?(scores: Scores, classSums: ReadonlyMap<number, readonly number[]>, classes: ClassList): Table;
  chart?(scores: Scores): Chart;
  sketch(result: Result, tally: Tally, context: FrameContext): Sketches;
}

export function figure(
  key: string,
  label: string,
  hint: string,
  format: Figure['format'] = 'percent',
  better: Figure['better'] = 'higher',
): Figure {
  return format === 'count' ? { key, label, hint, format } : { key, label, hint, format, better };
}
