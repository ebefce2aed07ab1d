import type { ClassTable, FrameReport } from '@depthcut/io';
import { readLabelledFrame } from '@depthcut/io/node';
import { countIds } from './count-ids';
import type { FrameTask } from './frame-task';

/** Reads labelled frames and computes nothing, to find every problem before training starts. */
export interface CheckJob {
  readonly kind: 'check';
  readonly table: ClassTable;
}

export interface CheckResult {
  readonly report: FrameReport;
  /** The classes that occur. */
  readonly classIds: readonly number[];
}

export function openCheckJob({ table }: CheckJob): (task: FrameTask) => Promise<CheckResult> {
  return async ({ frame }) => {
    const { truth, report } = await readLabelledFrame(frame, table);
    return { report, classIds: [...countIds(truth.labels).keys()].filter((id) => id !== 0) };
  };
}
