import {
  createCollector,
  decodeTensors,
  encodeTensors,
  nestTensors,
  roundPipelines,
  tensorsUnder,
  type Collected,
  type CollectItem,
  type CollectJob as Round,
  type Pipeline,
} from '@depthcut/core';
import type { ClassTable } from '@depthcut/io';
import { readLabelledFrame } from '@depthcut/io/node';
import { hashOf } from '../cache/hash';
import { PipelineKeys } from '../cache/pipeline-keys';
import type { ResultCache } from '../cache/result-cache';
import { rememberSamples, type CollectSome, type KeyedSamples } from '../cache/samples';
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

export interface CollectResult extends Pick<KeyedSamples, 'keys'> {
  /** For `decodeSamples`. */
  readonly samples: Uint8Array<ArrayBuffer>;
}

export async function openCollectJob(
  job: CollectJob,
  cache?: ResultCache,
): Promise<(task: CollectTask) => Promise<CollectResult>> {
  const registry = await restoreRegistry(job.plugins);
  const pipelineFor = roundPipelines(registry, job.round);
  const collector = createCollector(registry, job.round, pipelineFor);
  const keysByPipeline = new Map<Pipeline, PipelineKeys>();
  const labelKey = hashOf(job.table.classOfStored);

  return async ({ frame, item }) => {
    const collect: CollectSome = async (paths, ...forCache) =>
      collector(await readLabelledFrame(frame, job.table), { ...item, paths }, ...forCache);
    const cached = await cache?.open(frame, { labelled: true });
    if (!cached) return { samples: encodeSamples(await collect(item.paths)) };

    const pipeline = pipelineFor(item);
    const pipelineKeys = keysByPipeline.get(pipeline) ?? new PipelineKeys(pipeline, job.plugins);
    keysByPipeline.set(pipeline, pipelineKeys);
    const { collected, keys } = await rememberSamples(cached, pipelineKeys, { item, labelKey }, collect);
    return { samples: encodeSamples(collected), keys };
  };
}

/** One safetensors file: a tensor is named `POSITION/NAME`, and the metadata lists the stages' paths. */
function encodeSamples(collected: Collected): Uint8Array<ArrayBuffer> {
  const tensors = nestTensors(Object.fromEntries(Object.values(collected).entries()));
  return encodeTensors({ metadata: { paths: JSON.stringify(Object.keys(collected)) }, tensors });
}

/** The tensors are views of `bytes`. */
export function decodeSamples(bytes: Uint8Array): Collected {
  const { metadata, tensors } = decodeTensors(bytes);
  const paths = JSON.parse(metadata.paths) as string[];
  return Object.fromEntries(paths.map((path, position) => [path, tensorsUnder(tensors, String(position))]));
}
