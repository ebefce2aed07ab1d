import type { BenchmarkName } from '@depthcut/engine/internal';
import { boundariesTask } from './boundaries';
import { labelsTask } from './labels';
import { objectsTask } from './objects';
import { proposalsTask } from './proposals';
import { superpixelsTask } from './superpixels';
import type { ReportTask } from './task';

export const REPORT_TASKS: Record<BenchmarkName, ReportTask> = {
  labels: labelsTask,
  objects: objectsTask,
  proposals: proposalsTask,
  superpixels: superpixelsTask,
  boundaries: boundariesTask,
};
