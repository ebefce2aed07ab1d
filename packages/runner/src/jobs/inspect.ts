import type { ClassTable } from '@depthcut/io';
import { inspectReference, type Findings } from '@depthcut/io/node';
import type { FrameTask } from './frame-task';

/** Reads a dataset's frames and computes nothing, to find all that is wrong with them. */
export interface InspectJob {
  readonly kind: 'inspect';
  readonly table?: ClassTable;
}

export function openInspectJob({ table }: InspectJob): (task: FrameTask) => Promise<Findings> {
  return ({ frame }) => inspectReference(frame, table);
}
