import {
  nodesReadBy,
  once,
  readBy,
  type Host,
  type Pipeline,
  type PluginFactory,
  type Source,
  type StageNode,
} from '@depthcut/core/internal';
import type { Fingerprint, FrameReader, FrameReference } from '@depthcut/io/internal';
import { hashOf } from './hash';

/** Values by key. It may forget any of them, and never fails. */
export interface CacheStore {
  get(key: string): unknown;
  put(key: string, value: unknown): void;
  /** For what is worth more than any other entry. */
  keep(key: string, value: unknown): void;
  /** Stands for the code that runs: depthcut's own, and with `plugins` theirs too. It is read once. */
  codeOf(plugins: readonly string[]): unknown;
  /** Stands for the files that a plugin's stage may read, where it does not declare them. */
  undeclaredOf?(node: StageNode, plugins: readonly string[]): unknown;
}

declare module '@depthcut/core' {
  interface Services {
    cache: CacheStore;
  }
}

export type Giver = StageNode | Source;

/** Undefined where the host keeps nothing, or a plugin's code cannot be told. */
export async function cacheOf(
  host: Host,
  plugins: readonly (string | PluginFactory)[] = [],
): Promise<ResultCache | undefined> {
  if (!host.has('cache') || !plugins.every((plugin) => typeof plugin === 'string')) return undefined;
  return new ResultCache(await host.get('cache'), plugins);
}

/** Finished work, by all that it depends on. One is opened for each job. */
export class ResultCache {
  private readonly build: string;
  private readonly pluginCode: unknown;
  private readonly keys = new Map<Giver, Promise<string>>();
  private readonly outside = new Map<StageNode, Promise<unknown>>();

  constructor(
    readonly store: CacheStore,
    private readonly plugins: readonly string[],
  ) {
    this.build = hashOf(store.codeOf([]));
    this.pluginCode = store.codeOf(plugins);
  }

  keyOf(...parts: unknown[]): string {
    return hashOf(this.build, ...parts);
  }

  /** Of all that a result depends on but the frame. */
  resultKey(pipeline: Pipeline, giver: Giver): Promise<string> {
    return once(this.keys, giver, async () =>
      hashOf(await pipeline.keyOf(giver), pipeline.classes, await this.outsideOf(pipeline, nodesReadBy(giver))),
    );
  }

  /** What these nodes depend on that no config or model holds: assets, and plugins' code. */
  outsideOf({ registry, instances }: Pipeline, nodes: readonly StageNode[]): Promise<unknown[]> {
    const describe = async (node: StageNode): Promise<unknown> => [
      await instances.pinsOf(node),
      registry.isChecked(node.stage) && [
        this.pluginCode,
        !node.stage.assets && this.store.undeclaredOf?.(node, this.plugins),
      ],
    ];
    return Promise.all(nodes.map((node) => once(this.outside, node, () => describe(node))));
  }

  /** Undefined for a frame whose files cannot be read. */
  async open(
    reader: FrameReader,
    reference: FrameReference,
    { labelled = false } = {},
  ): Promise<FrameCache | undefined> {
    const read = async (): Promise<Fingerprint | undefined> => reader.fingerprint?.(reference, labelled);
    const content = await read();
    return content && new FrameCache(this, content, async () => (await read())?.whole === content.whole);
  }
}

/** The cache as one task sees it. */
export class FrameCache {
  private readonly results = new Map<StageNode, Promise<unknown>>();
  /** The keys of the results that the store lacks. */
  private readonly wanted = new Map<StageNode, string>();

  constructor(
    private readonly cache: ResultCache,
    private readonly content: Fingerprint,
    private readonly isUnchanged: () => Promise<boolean>,
  ) {}

  /** For a result of this frame that also depends on `parts`. */
  keyOf(...parts: unknown[]): string {
    return this.cache.keyOf(this.content.whole, ...parts);
  }

  recall(key: string): unknown {
    return this.cache.store.get(key);
  }

  /** For `Pipeline.open`: what earlier runs left of the `cached` stages on the way to the targets. */
  async resultsFor(
    pipeline: Pipeline,
    targets: readonly Giver[],
    { withTruth = false } = {},
  ): Promise<Map<StageNode, Promise<unknown>>> {
    for (const node of new Set(targets.flatMap(nodesReadBy))) {
      if (!node.stage.cached || (withTruth && readBy(node).has('truth'))) continue;
      const key = this.cache.keyOf(this.content.frame, await this.cache.resultKey(pipeline, node));
      const result = this.recall(key);
      if (result === undefined) this.wanted.set(node, key);
      else this.results.set(node, Promise.resolve(result));
    }
    return this.results;
  }

  /** Stores values by key, and the stages' new results. False, with nothing stored, if the frame's files changed meanwhile. */
  async keep(values: Readonly<Record<string, unknown>>): Promise<boolean> {
    if (!(await this.isUnchanged())) return false;
    const { store } = this.cache;
    for (const [key, value] of Object.entries(values)) store.put(key, value);
    for (const [node, key] of this.wanted) if (this.results.has(node)) store.put(key, await this.results.get(node));
    return true;
  }
}

/** The result under `jobKey`, computed and kept if there is none. */
export async function remember<Result>(
  frame: FrameCache | undefined,
  jobKey: string | undefined,
  compute: () => Promise<Result>,
): Promise<Result> {
  if (!frame) return compute();
  const key = frame.keyOf(jobKey);
  const recalled = frame.recall(key) as Result | undefined;
  if (recalled !== undefined) return recalled;
  const result = await compute();
  await frame.keep({ [key]: result });
  return result;
}
