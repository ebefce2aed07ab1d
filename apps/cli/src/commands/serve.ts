import { ConfigError } from '@depthcut/core';
import { frameName } from '@depthcut/io/internal';
import type { PipelineOptions } from '@depthcut/presets/internal';
import { startService } from '@depthcut/server';
import type { ServeOptions } from '../program/serve-options';
import { printJson } from '../terminal/format';
import { showDownloads } from '../terminal/progress';
import { stopSignal } from '../terminal/stop-signal';
import { pipelineSource } from './pipeline-source';

/** The service gives up on its callers after 30 s. A thread in native code can hold out longer still. */
const KILL_AFTER_MS = 33_000;

/** A file is served under its name, without folder and extension. */
function pipelinesOf({ model: models = ['nyu40'], config, set }: ServeOptions): Record<string, PipelineOptions> {
  const pipelines = new Map(models.map((model) => [frameName(model), pipelineSource({ model, config, set }, true)]));
  if (pipelines.size < models.length) throw new ConfigError('Two of the models have the same name. Rename one.');
  return Object.fromEntries(pipelines);
}

export async function serve(_: string[], options: ServeOptions): Promise<void> {
  const pipelines = pipelinesOf(options);
  const service = await startService({
    ...options,
    pipelines,
    download: showDownloads(),
    maxBodyBytes: options.maxBody && options.maxBody * 2 ** 20,
    onError: (error) => console.error(options.debug ? error : `error: ${error.message}`),
  });
  const stopped = stopSignal();
  const models = Object.keys(pipelines);
  if (options.json) printJson({ url: service.url, models });
  else console.log(`Serving ${models.join(', ')} at ${service.url}\n${service.url}/openapi.json describes it.`);
  await stopped;
  setTimeout(() => process.kill(process.pid, 'SIGKILL'), KILL_AFTER_MS).unref();
  await service.close();
}
