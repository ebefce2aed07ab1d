import {
  workOn,
  type Collection,
  type Host,
  type StageKind,
  type StageOptions,
  type Tensors,
} from '@depthcut/core/internal';
import type { Job, Work } from '../execution/job';
import type { Executor } from '../execution/run-tasks';
import { restoreRegistry, type PipelineSpec } from '../pipeline-spec';

/** The tasks that one stage's fit spreads. They carry their data, so they run on threads and never on the queue. */
export interface WorkJob extends Job<{ readonly frame?: undefined; readonly tensors: Tensors }, Tensors> {
  readonly kind: 'work';
  readonly pipeline: Pick<PipelineSpec, 'plugins'>;
  readonly stage: readonly [kind: StageKind, id: string];
  readonly options: StageOptions;
}

export async function openWorkJob({ pipeline, stage, options }: WorkJob, host: Host): Promise<Work<WorkJob>> {
  const node = { stage: (await restoreRegistry(pipeline.plugins, host)).stage(...stage), options };
  return ({ tensors }) => Promise.resolve(workOn(node, tensors));
}

/** A round's `spreadFor`. */
export function spreadFits(threads: Executor, pipeline: WorkJob['pipeline']): Collection['spreadFor'] {
  return ({ stage, options }) => {
    const runTask = threads.open<WorkJob>({ kind: 'work', pipeline, stage: [stage.kind, stage.id], options }, Infinity);
    return async (tasks) =>
      (await Promise.all(tasks.map((tensors) => runTask({ tensors })))).map((outcome) => {
        if ('failure' in outcome) throw new Error(outcome.failure.message, { cause: outcome.failure.stack });
        return outcome.result;
      });
  };
}
