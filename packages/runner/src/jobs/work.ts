import { workOn, type StageKind, type StageOptions, type Tensors } from '@depthcut/core';
import { restoreRegistry } from '../pipeline-spec';

/** The tasks that one stage's fit spreads. They carry their data, so they run on threads and never on the queue. */
export interface WorkJob {
  readonly kind: 'work';
  readonly plugins: readonly string[];
  readonly stage: readonly [kind: StageKind, id: string];
  readonly options: StageOptions;
}

export interface WorkTask {
  readonly frame?: undefined;
  readonly tensors: Tensors;
}

export async function openWorkJob({ plugins, stage, options }: WorkJob): Promise<(task: WorkTask) => Promise<Tensors>> {
  const node = { stage: (await restoreRegistry(plugins)).stage(...stage), options };
  return ({ tensors }) => Promise.resolve(workOn(node, tensors));
}
