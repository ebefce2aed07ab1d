import type { Collection } from '@depthcut/core';
import type { Executor } from '../execution/executor';
import type { WorkJob } from '../jobs/work';

/** A round's `spreadFor`. */
export function spreadFits(threads: Executor, plugins: readonly string[]): Collection['spreadFor'] {
  return ({ stage, options }) => {
    const runTask = threads.open<WorkJob>({ kind: 'work', plugins, stage: [stage.kind, stage.id], options }, Infinity);
    return async (tasks) =>
      (await Promise.all(tasks.map((tensors) => runTask({ tensors })))).map((outcome) => {
        if ('failure' in outcome) throw new Error(outcome.failure.message, { cause: outcome.failure.stack });
        return outcome.result;
      });
  };
}
