import { stat } from 'node:fs/promises';
import { loadPipeline } from '@depthcut/presets';
import type { CommonOptions, ConfigOptions } from '../program/options';
import { megabytes, printJson } from '../terminal/format';
import { withReporter } from '../terminal/reporter';
import { pipelineSource } from './pipeline-source';

/** Every model is opened before anything is fetched, so that a wrong name costs no download. */
export async function fetchAssets(models: string[], options: CommonOptions & ConfigOptions): Promise<void> {
  const pipelines = await Promise.all(models.map((model) => loadPipeline(pipelineSource({ ...options, model }, true))));
  const results = [];
  for (const [index, model] of models.entries()) {
    const kept = await withReporter(options, (observer) =>
      pipelines[index].fetchAssets({ verify: true, progress: observer.download?.bind(observer) }),
    );
    const assets = await Promise.all(kept.map(async (asset) => ({ ...asset, bytes: (await stat(asset.path)).size })));
    results.push({ model, assets });
    if (options.json) continue;
    if (assets.length === 0) console.log(`${model} needs no download.`);
    for (const { address, bytes, path } of assets)
      console.log(`${model} has ${address} (${megabytes(bytes)}) at ${path}`);
  }
  if (options.json) printJson({ models: results });
}
