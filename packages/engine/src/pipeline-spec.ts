import {
  Pipeline,
  type Config,
  type Host,
  type Model,
  type PluginFactory,
  type Registry,
} from '@depthcut/core/internal';
import {
  createRegistry,
  defaultHost,
  importPlugin,
  loadConfig,
  loadPipeline,
  type PipelineOptions,
} from '@depthcut/presets/internal';
import { cacheOf } from './cache/result-cache';

/** A pipeline resolved once, so that every worker runs the same one whatever becomes of the files. */
export interface PipelineSpec {
  /** Their modules' addresses, or the functions themselves. */
  readonly plugins: readonly (string | PluginFactory)[];
  readonly config: Config;
  readonly model?: Model;
}

export async function preparePlugins(source: PipelineOptions): Promise<PipelineSpec['plugins']> {
  const given = (source.plugins ?? []).map((plugin) => plugin.address ?? plugin);
  const plugins = [...(await loadConfig(source.config ?? {})).plugins, ...given];
  // Hashed before they are loaded, so that a later edit is not taken for the code that runs.
  await cacheOf(source.host ?? defaultHost, plugins);
  return plugins;
}

export async function preparePipeline(source: PipelineOptions): Promise<{ pipeline: Pipeline; spec: PipelineSpec }> {
  const plugins = await preparePlugins(source);
  const pipeline = await loadPipeline(source);
  return { pipeline, spec: { plugins, config: pipeline.config, model: pipeline.model } };
}

export async function restoreRegistry(plugins: PipelineSpec['plugins'], host = defaultHost): Promise<Registry> {
  const factories = plugins.map(async (plugin) => (typeof plugin === 'string' ? importPlugin(plugin) : plugin));
  return createRegistry(await Promise.all(factories), host);
}

/** The host disposes of it. */
export function restorePipeline({ plugins, config, model }: PipelineSpec, host: Host): Promise<Pipeline> {
  return host.own(async () => new Pipeline(await restoreRegistry(plugins, host), config, model));
}
