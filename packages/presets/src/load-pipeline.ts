import {
  decodeModel,
  modelLayer,
  parseSetting,
  Pipeline,
  Registry,
  resolveConfig,
  type Config,
  type ConfigLayer,
  type Host,
  type Model,
  type PluginFactory,
} from '@depthcut/core/internal';
import { NAMED_CONFIGS } from './configs';
import { importPlugin, loadConfig } from './load-config';
import { DEFAULT_MODEL, loadModel } from './models';
import { createRegistry } from './plugins';

export interface PipelineOptions {
  /** A shipped model's name, a file, a file's bytes or a model. `nyu40` by default; `null` for none. */
  readonly model?: string | Uint8Array | Model | null;
  /** A named config, a file or an object. It is laid over the model's config, or over `default` with no model. */
  readonly config?: string | object;
  /** Last changes, each as `key.path=value`. */
  readonly set?: readonly string[];
  /** Plugins beyond those that the config names. */
  readonly plugins?: readonly PluginFactory[];
  /** Whose services the stages get. By default Node's or the browser's. */
  readonly host?: Host;
}

export async function loadPipeline(options: PipelineOptions = {}): Promise<Pipeline> {
  const { registry, layers } = await loadLayers(options);
  const model = await openModel(options.model);
  return new Pipeline(registry, configOver(registry, model, layers), model);
}

/** All that the user changes, in order, and the registry of the stages that it may name. */
export async function loadLayers(options: PipelineOptions): Promise<{ registry: Registry; layers: ConfigLayer[] }> {
  const { config = {}, set = [], plugins = [] } = options;
  const loaded = await loadConfig(config);
  const registry = createRegistry([...(await Promise.all(loaded.plugins.map(importPlugin))), ...plugins], options.host);
  return { registry, layers: [...loaded.layers, ...set.map(parseSetting)] };
}

/** Lays the layers over the model's config, or over `default` with no model. */
export function configOver(registry: Registry, model: Model | undefined, layers: readonly ConfigLayer[]): Config {
  const base = model ? modelLayer(registry, model) : { source: 'config default', values: NAMED_CONFIGS.default };
  return resolveConfig(registry, [base, ...layers]);
}

export async function openModel(model: PipelineOptions['model'] = DEFAULT_MODEL): Promise<Model | undefined> {
  if (typeof model === 'string') return loadModel(model);
  return model instanceof Uint8Array ? decodeModel(model, 'the given file') : (model ?? undefined);
}
