import type { PipelineOptions } from '@depthcut/presets/internal';
import type { ConfigOptions } from '../program/options';

/** Without `--model`, work that needs weights gets the library's default model, and other work gets none. */
export function pipelineSource({ model, config, set }: ConfigOptions, needsWeights: boolean): PipelineOptions {
  const wantsNone = model === undefined ? !needsWeights : model === 'none';
  return { model: wantsNone ? null : model, config, set };
}
