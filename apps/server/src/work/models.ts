import { ConfigError } from '@depthcut/core';
import { OPERATIONS, preparePipeline, type OperationName, type PipelineSource } from '@depthcut/runner';
import { OPERATION_NAMES } from '../exports';
import type { ServedModel } from './order';

/** With no model, only what needs no weights is served. A model that does not fit the config is an error. */
export async function prepareModel(source: PipelineSource): Promise<ServedModel> {
  const { pipeline, spec } = await preparePipeline(source);
  const refusals: Partial<Record<OperationName, string>> = {};
  for (const operation of OPERATION_NAMES) {
    try {
      pipeline.check(OPERATIONS[operation].product);
    } catch (error) {
      if (pipeline.model || !(error instanceof ConfigError)) throw error;
      refusals[operation] = error.message;
    }
  }
  return { spec, refusals };
}
