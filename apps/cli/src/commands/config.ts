import { configSchema } from '@depthcut/core';
import { loadConfig, loadPipeline, NAMED_CONFIGS } from '@depthcut/presets';
import { stringify } from 'yaml';
import type { CommonOptions, ConfigOptions } from '../program/options';
import { printJson } from '../terminal/format';
import { pipelineSource } from './pipeline-source';

/** What it prints is itself a config that gives the same pipeline. */
export async function config(
  _: string[],
  options: CommonOptions & ConfigOptions & { schema?: boolean },
): Promise<void> {
  const pipeline = await loadPipeline(pipelineSource(options, false));
  if (options.schema) return printJson(configSchema(pipeline.registry, Object.keys(NAMED_CONFIGS)));
  const { plugins } = await loadConfig(options.config ?? {});
  const resolved = { ...(plugins.length > 0 && { plugins }), ...pipeline.config };
  if (options.json) printJson(resolved);
  else process.stdout.write(stringify(resolved, { aliasDuplicateObjects: false }));
}
