import {
  decodeModel,
  Pipeline,
  type Config,
  type ConfigLayer,
  type Model,
  type Registry,
} from '@depthcut/core/internal';
import { restoreRegistry } from '@depthcut/engine/internal';
import { configOver, loadModel } from '@depthcut/presets/internal';
import { Recent } from '../recent';
import type { ModelSource, Parts, Recipe } from './requests';

const registries = new Recent<Registry>(1);
const models = new Recent<Model>(3);
const pipelines = new Recent<Pipeline>(4);

export function registryOf(plugins: readonly string[]): Promise<Registry> {
  return registries.get(plugins, () => restoreRegistry(plugins));
}

export async function modelOf(source: ModelSource | null): Promise<Model | undefined> {
  if (!source) return undefined;
  const { name, address } = source;
  return models.get(source, async () =>
    address === undefined
      ? loadModel(name)
      : decodeModel(new Uint8Array(await (await fetch(address)).arrayBuffer()), name),
  );
}

/** Lays the layers over the model's config, as the command does. Throws for stages that do not fit together. */
export async function configure(parts: Parts, layers: readonly ConfigLayer[]): Promise<Config> {
  const [registry, model] = await Promise.all([registryOf(parts.plugins), modelOf(parts.model)]);
  return (await pipelineOf({ ...parts, config: configOver(registry, model, layers) })).config;
}

export function pipelineOf({ plugins, model, config }: Recipe): Promise<Pipeline> {
  return pipelines.get(
    [plugins, model, config],
    async () => new Pipeline(await registryOf(plugins), config, await modelOf(model)),
  );
}
