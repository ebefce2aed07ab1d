import {
  describeDataset,
  readTableOf,
  type ClassTable,
  type Dataset,
  type DatasetFacts,
  type Findings,
} from '@depthcut/io/internal';
import { runTasks } from '../execution/run-tasks';
import type { InspectJob } from '../jobs/inspect';
import type { Workplace } from './run-frames';

export interface Inspection {
  readonly facts: DatasetFacts;
  /** For each of the dataset's frames. */
  readonly findings: readonly Findings[];
  readonly table?: ClassTable;
}

/** Reads every file of a dataset, and lists all that is wrong rather than stopping at the first. */
export async function inspect({ executor, observer }: Workplace, dataset: Dataset): Promise<Inspection> {
  const classes = await readTableOf(dataset);
  const findings: Findings[] = [];
  const tasks = dataset.frames.map((frame) => ({ frame }));
  for await (const [, outcome] of runTasks<InspectJob>(executor, { kind: 'inspect', table: classes.table }, tasks)) {
    findings.push('failure' in outcome ? { problems: [outcome.failure.message] } : outcome.result);
    observer?.progress?.('check', findings.length, tasks.length);
  }
  return { facts: describeDataset(dataset, classes, findings), findings, table: classes.table };
}
