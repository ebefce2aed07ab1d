import {
  Collector,
  decodeTensors,
  encodeTensors,
  nestTensors,
  sampleOptionsOf,
  tensorsUnder,
  type Collected,
  type CollectItem,
  type CollectJob as Round,
  type Host,
  type Pipeline,
  type RunOptions,
  type StageNode,
  type Tensors,
} from '@depthcut/core/internal';
import { labelledFrameIn, type ClassTable } from '@depthcut/io/internal';
import { hashOf } from '../cache/hash';
import { cacheOf, type Giver, type ResultCache } from '../cache/result-cache';
import type { FrameTask, Job, Work } from '../execution/job';
import { restoreRegistry, type PipelineSpec } from '../pipeline-spec';

export interface CollectResult {
  /** For `decodeSamples`. */
  readonly samples: Uint8Array<ArrayBuffer>;
  /** By path: a hash of all that the sample depends on. Absent where that is not known. */
  readonly keys?: Readonly<Record<string, string>>;
}

/** Takes the samples of one round of training. */
export interface CollectJob extends Job<FrameTask & { readonly item: CollectItem }, CollectResult> {
  readonly kind: 'collect';
  readonly pipeline: Pick<PipelineSpec, 'plugins'>;
  readonly round: Round;
  readonly table: ClassTable;
}

export async function openCollectJob(
  { pipeline: { plugins }, round, table }: CollectJob,
  host: Host,
): Promise<Work<CollectJob>> {
  const [reader, cache] = [await host.get('frames'), await cacheOf(host, plugins)];
  const collector = await host.own(async () => new Collector(await restoreRegistry(plugins, host), round));
  const labelKey = hashOf(table.classOfStored);

  return async ({ frame, item }) => {
    const sample = async (paths = item.paths, results?: RunOptions['results']): Promise<Collected> =>
      collector.collect(await labelledFrameIn(reader, frame, table), { ...item, paths }, results);
    const cached = await cache?.open(reader, frame, { labelled: true });
    if (!cache || !cached) return { samples: encodeSamples(await sample()) };

    const pipeline = collector.pipelineFor(item);
    const { graph } = pipeline;
    const keys: Record<string, string> = {};
    const collected: Collected = {};
    for (const path of item.paths) {
      keys[path] = cached.keyOf(labelKey, await describeSample(cache, pipeline, graph.nodeAt(path), item.copy));
      collected[path] = cached.recall(keys[path]) as Tensors;
    }
    const paths = item.paths.filter((path) => !collected[path]);
    if (paths.length === 0) return { samples: encodeSamples(collected), keys };

    const targets = item.copy > 0 ? [] : paths.flatMap((path) => inputsOf(graph.nodeAt(path)));
    Object.assign(collected, await sample(paths, await cached.resultsFor(pipeline, targets, { withTruth: true })));
    const keysHold = await cached.keep(Object.fromEntries(paths.map((path) => [keys[path], collected[path]])));
    return { samples: encodeSamples(collected), keys: keysHold ? keys : undefined };
  };
}

function inputsOf({ inputs, trainingInputs }: StageNode): Giver[] {
  return [...inputs.values(), ...trainingInputs.values()].map(({ from }) => from);
}

/** All that a sample depends on but its frame. */
async function describeSample(
  cache: ResultCache,
  pipeline: Pipeline,
  node: StageNode,
  copy: number,
): Promise<unknown[]> {
  const { config, classes, graph } = pipeline;
  const givers = [...inputsOf(node), ...(copy > 0 ? [graph.nodeAt('train.augment')] : [])];
  const inputs = await Promise.all(givers.map((giver) => cache.resultKey(pipeline, giver)));
  const outside = await cache.outsideOf(pipeline, [node]);
  const own = [node.path, node.stage.id, node.stage.version, sampleOptionsOf(node), outside];
  return [own, inputs, classes, config.train.seed, copy];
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
