import {
  NO_CHECKPOINT,
  type Collection,
  type CollectJob,
  type FittedStage,
  type Tensors,
} from '@depthcut/core/internal';
import { hashOf } from './hash';
import type { ResultCache } from './result-cache';

/** A round's `fitOnce`. `sampleKeys` has each item's keys by path, which also stand for the stage's code and assets. */
export function rememberFits(
  cache: ResultCache,
  { model }: CollectJob,
  sampleKeys: readonly (Readonly<Record<string, string>> | undefined)[],
): Collection['fitOnce'] {
  return async ({ node, items, previous, extending }, fit) => {
    const samples = items.map((item) => sampleKeys[item]?.[node.path]);
    if (samples.includes(undefined)) return fit(NO_CHECKPOINT);
    const { path, stage, options } = node;
    const setting = [
      path,
      stage.id,
      stage.version,
      options,
      model.classes,
      model.config.train.seed,
      previous,
      extending,
    ];
    const key = cache.keyOf(setting, hashOf(samples));
    const recalled = cache.store.get(key) as FittedStage | undefined;
    if (recalled) return recalled;
    const checkpointKey = hashOf([key, 'checkpoint']);
    const fitted = await fit({
      recall: () => cache.store.get(checkpointKey) as Tensors | undefined,
      save: (state) => cache.store.keep(checkpointKey, state),
    });
    cache.store.keep(key, fitted);
    return fitted;
  };
}
