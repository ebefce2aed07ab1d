import type { Collected, CollectItem, ProductCache, StageNode, StageOptions, Tensors } from '@depthcut/core';
import { hashOf } from './hash';
import type { Giver, PipelineKeys } from './pipeline-keys';
import type { FrameCache } from './result-cache';

/** A sample holds while the options that were read for it do. So a change to one that only `fit` reads keeps it. */
interface Entry {
  readonly optionsRead: StageOptions;
  readonly sample: Tensors;
}

export interface KeyedSamples {
  readonly collected: Collected;
  /** By path: a hash of all that the sample depends on but its stage's options. Absent where that is not known. */
  readonly keys?: Readonly<Record<string, string>>;
}

/** Reads the frame, and takes the samples of the stages at `paths`. */
export type CollectSome = (
  paths: readonly string[],
  products?: ProductCache,
  optionsOf?: (node: StageNode) => StageOptions,
) => Promise<Collected>;

/** The same options, which copy each one that is read to `read`. */
function watch(options: StageOptions, read: StageOptions): StageOptions {
  const watched = {};
  for (const [name, value] of Object.entries(options)) {
    Object.defineProperty(watched, name, { enumerable: true, get: () => (read[name] = value) });
  }
  return watched;
}

function holds({ optionsRead }: Entry, options: StageOptions): boolean {
  return Object.entries(optionsRead).every(([name, value]) => hashOf(value) === hashOf(options[name]));
}

function inputsOf({ inputs, trainingInputs }: StageNode): Giver[] {
  return [...inputs.values(), ...trainingInputs.values()].map(({ from }) => from);
}

/** Of all that a sample depends on but its frame and its stage's options. */
async function describeSample(keys: PipelineKeys, node: StageNode, copy: number): Promise<unknown[]> {
  const { config, classes, graph } = keys.pipeline;
  const { id, version } = node.stage;
  const givers = [...inputsOf(node), ...(copy > 0 ? [graph.nodes.get('train.augment') as StageNode] : [])];
  const inputs = await Promise.all(givers.map((giver) => keys.keyOf(giver)));
  return [
    node.path,
    id,
    version,
    keys.sourceOf([node]),
    Object.keys(node.options),
    inputs,
    classes,
    config.train.seed,
    copy,
  ];
}

/** An item's samples. Only those that the cache lacks are collected. `labelKey` stands for how labels are read. */
export async function rememberSamples(
  frame: FrameCache,
  keys: PipelineKeys,
  { item, labelKey }: { item: CollectItem; labelKey: string },
  collect: CollectSome,
): Promise<KeyedSamples> {
  const wanted = [];
  for (const path of item.paths) {
    const node = keys.pipeline.graph.nodes.get(path) as StageNode;
    const key = frame.keyOf(labelKey, await describeSample(keys, node, item.copy));
    const found = frame.recall(key) as Entry | undefined;
    const entry = found && holds(found, node.options) ? found : undefined;
    wanted.push({ path, node, key, sample: entry?.sample, optionsRead: entry?.optionsRead ?? {} });
  }

  const missing = wanted.filter(({ sample }) => sample === undefined);
  let isKnown = true;
  if (missing.length > 0) {
    const targets = item.copy > 0 ? [] : missing.flatMap(({ node }) => inputsOf(node));
    const options = new Map(missing.map(({ node, optionsRead }) => [node, watch(node.options, optionsRead)]));
    const collected = await collect(
      missing.map(({ path }) => path),
      await frame.productsFor(keys, targets),
      (node) => options.get(node) as StageOptions,
    );
    for (const each of missing) each.sample = collected[each.path];
    isKnown = await frame.keep(
      Object.fromEntries(missing.map(({ key, optionsRead, sample }) => [key, { optionsRead, sample }])),
    );
  }
  return {
    collected: Object.fromEntries(wanted.map(({ path, sample }) => [path, sample as Tensors])),
    keys: isKnown ? Object.fromEntries(wanted.map(({ path, key }) => [path, key])) : undefined,
  };
}
