import { Host, type Model } from '@depthcut/core';
import * as engine from '@depthcut/engine/internal';
import type { Dataset } from '@depthcut/io/internal';
import { defaultHost } from '@depthcut/presets';

export * from './shared';

type Data = Dataset | engine.FramesInMemory;

interface Settings {
  readonly observer?: engine.Observer;
  readonly host?: Host;
}

function open(data: Data, { observer, host: parent = defaultHost }: Settings): [engine.Workplace, Dataset] {
  const dataset = engine.toDataset(data);
  const host = new Host({ frames: () => dataset }, parent);
  return [{ host, executor: engine.onThisThread(host), observer }, dataset];
}

/** Trains on the calling thread, so call it from a worker. */
export async function train(data: Data, options: engine.Training & Settings = {}): Promise<Model> {
  return engine.train(...open(data, options), options);
}

export async function evaluate<Task extends engine.BenchmarkName = 'labels'>(
  data: Data,
  options: engine.Scoring<Task> & Settings = {},
): Promise<engine.Evaluation<Task>> {
  return engine.evaluate(...open(data, options), options);
}
