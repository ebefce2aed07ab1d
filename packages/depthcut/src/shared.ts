// What the library is in Node and in browsers alike.
import type { Pipeline } from '@depthcut/core';
import { loadPipeline, type PipelineOptions } from '@depthcut/presets/internal';

export { ConfigError, encodeModel, InputError, type Frame, type Model, type Pipeline } from '@depthcut/core';
export { createFrame, type Dataset } from '@depthcut/io/internal';

/** A model's stages, ready for frames: `load()`, `load('my.model')` or `load({ model, config })`. */
export function load(source?: PipelineOptions['model'] | PipelineOptions, more?: PipelineOptions): Promise<Pipeline> {
  const isModel = typeof source !== 'object' || source === null || source instanceof Uint8Array || 'fitted' in source;
  return loadPipeline({ ...(isModel ? { model: source } : source), ...more });
}
