import { ConfigError, memoryOf } from '@depthcut/core/internal';
import { OPERATIONS, preparePipeline, type Observer, type OperationName } from '@depthcut/engine/internal';
import type { PipelineOptions } from '@depthcut/presets/internal';
import { OPERATION_NAMES } from '../exports';
import type { ServedModel } from './order';

/** With no model, only what needs no weights is served, and never what the config leaves out. A model that does not fit the config is an error. */
export async function prepareModel(
  source: PipelineOptions,
  { download }: Pick<Observer, 'download'> = {},
): Promise<ServedModel> {
  const { pipeline, spec } = await preparePipeline(source);
  if (spec.plugins.some((plugin) => typeof plugin !== 'string'))
    throw new ConfigError(
      'The service computes on threads, which a function cannot reach. Name the plugin in a config.',
    );
  const refusals: Partial<Record<OperationName, string>> = {};
  for (const operation of OPERATION_NAMES) {
    const { product } = OPERATIONS[operation];
    try {
      pipeline.check(product);
    } catch (error) {
      if ((pipeline.model && pipeline.graph.gives(product)) || !(error instanceof ConfigError)) throw error;
      refusals[operation] = error.message;
    }
  }
  await pipeline.fetchAssets({ verify: true, progress: download });
  return { spec, refusals, memory: memoryOf([...pipeline.graph.nodes.values()]) };
}
