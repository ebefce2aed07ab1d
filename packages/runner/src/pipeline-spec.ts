import { Pipeline, type Config, type Model, type Registry } from '@depthcut/core';
import { createRegistry, importPlugin, loadConfig, loadPipeline, type PipelineOptions } from '@depthcut/presets';
import { loadedSource } from './cache/plugin-source';

/** A pipeline as plain data, resolved once, so that every worker runs the same one whatever becomes of the files. */
export interface PipelineSpec {
  /** The addresses of the plugins' modules. */
  readonly plugins: readonly string[];
  readonly config: Config;
  readonly model?: Model;
}

/** Plugins are named in the config, since functions cannot cross threads. */
export type PipelineSource = Omit<PipelineOptions, 'plugins'>;

export async function preparePipeline(source: PipelineSource): Promise<{ pipeline: Pipeline; spec: PipelineSpec }> {
  const { plugins } = await loadConfig(source.config ?? {});
  // Hashed as they are loaded, so that a later edit is not taken for the code that runs.
  plugins.forEach(loadedSource);
  const pipeline = await loadPipeline(source);
  return { pipeline, spec: { plugins, config: pipeline.config, model: pipeline.model } };
}

export async function restoreRegistry(plugins: readonly string[]): Promise<Registry> {
  return createRegistry(await Promise.all(plugins.map(importPlugin)));
}

export async function restorePipeline({ plugins, config, model }: PipelineSpec): Promise<Pipeline> {
  return new Pipeline(await restoreRegistry(plugins), config, model);
}
