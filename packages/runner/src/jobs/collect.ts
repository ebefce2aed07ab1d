import {
  createCollector,
  decodeTensors,
  encodeTensors,
  type Collected,
  type CollectItem,
  type CollectJob as Round,
} from '@depthcut/core';
import type { ClassTable } from '@depthcut/io';
import { readLabelledFrame } from '@depthcut/io/node';
import { restoreRegistry } from '../pipeline-spec';
import type { FrameTask } from './frame-task';

/** Takes the samples of one round of training. */
export interface CollectJob {
  readonly kind: 'collect';
  readonly plugins: readonly string[];
  readonly round: Round;
  readonly table: ClassTable;
}

export interface CollectTask extends FrameTask {
  readonly item: CollectItem;
}

export interface CollectResult {
  /** For `decodeSamples`. */
  readonly samples: Uint8Array<ArrayBuffer>;
}

export async function openCollectJob(job: CollectJob): Promise<(task: CollectTask) => Promise<CollectResult>> {
  const collector = createCollector(await restoreRegistry(job.plugins), job.round);
  return async ({ frame, item }) => ({
    samples: encodeSamples(await collector(await readLabelledFrame(frame, job.table), item)),
  });
}

/** One safetensors file: a tensor is named `POSITION/NAME`, and the metadata lists the stages' paths. */
function encodeSamples(collected: Collected): Uint8Array<ArrayBuffer> {
  const tensors = Object.values(collected).flatMap((sample, position) =>
    Object.entries(sample).map(([name, array]) => [`${position}/${name}`, array] as const),
  );
  const paths = JSON.stringify(Object.keys(collected));
  return encodeTensors({ metadata: { paths }, tensors: Object.fromEntries(tensors) });
}

/** The tensors are views of `bytes`. */
export function decodeSamples(bytes: Uint8Array): Collected {
  const { metadata, tensors } = decodeTensors(bytes);
  const paths = JSON.parse(metadata.paths) as string[];
  const collected: Collected = Object.fromEntries(paths.map((path) => [path, {}]));
  for (const [key, array] of Object.entries(tensors)) {
    const slash = key.indexOf('/');
    collected[paths[Number(key.slice(0, slash))]][key.slice(slash + 1)] = array;
  }
  return collected;
}
