import type { ClassTable } from '@depthcut/io';
import type { Findings, FrameReference } from '@depthcut/io/node';
import type { Executor } from '../execution/executor';
import { runTasks } from '../execution/run-tasks';
import type { InspectJob } from '../jobs/inspect';
import type { Observer } from './run-frames';

/** What `inspectDataset` takes as `inspectAll`, run on the workers. */
export async function inspectFrames(
  executor: Executor,
  frames: readonly FrameReference[],
  table?: ClassTable,
  observer?: Observer,
): Promise<Findings[]> {
  const findings: Findings[] = [];
  const tasks = frames.map((frame) => ({ frame }));
  for await (const [, outcome] of runTasks<InspectJob>(executor, { kind: 'inspect', table }, tasks)) {
    findings.push('failure' in outcome ? { problems: [outcome.failure.message] } : outcome.result);
    observer?.progress?.('check', findings.length, frames.length);
  }
  return findings;
}
