import type { Collection, CollectJob, FittedStage } from '@depthcut/core';
import { hashOf } from './hash';
import { loadedSource } from './plugin-source';
import type { ResultCache } from './result-cache';
import type { KeyedSamples } from './samples';

/** A round's `fitOnce`. `sampleKeys` has an entry for each item of the round. */
export function rememberFits(
  cache: ResultCache,
  { model }: CollectJob,
  plugins: readonly string[],
  sampleKeys: readonly KeyedSamples['keys'][],
): Collection['fitOnce'] {
  return async ({ node, items, previous }, fit) => {
    const samples = items.map((item) => sampleKeys[item]?.[node.path]);
    if (samples.includes(undefined)) return fit();
    const { path, stage, options } = node;
    const setting = [path, stage.id, stage.version, options, model.classes, model.config.train.seed, previous];
    const key = cache.keyOf(setting, plugins.map(loadedSource), hashOf(samples));
    const recalled = cache.store.get(key) as FittedStage | undefined;
    if (recalled) return recalled;
    const fitted = await fit();
    cache.store.put(key, fitted);
    return fitted;
  };
}
