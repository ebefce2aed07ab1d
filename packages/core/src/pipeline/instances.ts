import { once } from '../collections';
import type { Host, ServiceName, Services } from '../host';
import type { Model } from '../model/model';
import type { Registry } from '../registry';
import type { Asset, FetchOptions, KeptAsset, PinnedAsset } from '../stage/assets';
import type { Tensors } from '../stage/learning';
import type { Compute } from '../stage/stage';
import type { StageNode } from './node';

/** As `once`, but a failure is forgotten, so that the next frame tries again: it may have been a download's. */
export function onceDone<Key, Value>(
  known: Map<Key, Promise<Value>>,
  key: Key,
  make: () => Promise<Value>,
): Promise<Value> {
  return once(known, key, () => {
    const making = make();
    making.catch(() => known.delete(key));
    return making;
  });
}

/** One pipeline's stages, each set up with its assets and the host's services when it is first needed. */
export class Instances {
  private scope?: Host;
  private readonly computes = new Map<StageNode, Promise<Compute>>();
  private readonly pins = new Map<StageNode, Promise<Record<string, PinnedAsset>>>();

  constructor(
    private readonly registry: Registry,
    private readonly model?: Model,
  ) {}

  /** A node's assets: those that the model was trained with, or else as they are now. */
  pinsOf(node: StageNode): Promise<Record<string, PinnedAsset>> {
    return onceDone(this.pins, node, async () => {
      const pins: Record<string, PinnedAsset> = {};
      for (const [name, asset] of Object.entries(node.stage.assets?.(node.options) ?? {}))
        pins[name] = await this.pin(node, name, asset);
      return pins;
    });
  }

  /** The distinct files that these nodes read from the host's store. */
  async assetsOf(nodes: readonly StageNode[]): Promise<PinnedAsset[]> {
    const byHash = new Map<string, PinnedAsset>();
    for (const node of nodes) {
      for (const [name, asset] of Object.entries(await this.pinsOf(node)))
        if (!this.embedded(node, name)) byHash.set(asset.sha256, asset);
    }
    return [...byHash.values()];
  }

  /** Gives those that the store has a place for. A service of the host's that cannot be loaded fails before any download. */
  async fetch(nodes: readonly StageNode[], { verify, progress }: FetchOptions): Promise<KeptAsset[]> {
    const { host } = this.registry;
    for (const name of nodes.flatMap(({ stage }) => (stage.assets && stage.services) ?? []))
      if (host.has(name)) await host.get(name as ServiceName);
    const kept: KeptAsset[] = [];
    for (const asset of await this.assetsOf(nodes)) {
      const store = await this.host.get('assets');
      const path = await store.fetch?.(asset, { verify, progress: progress?.bind(undefined, asset.address) });
      if (path) kept.push({ ...asset, path });
    }
    return kept;
  }

  computeOf(node: StageNode, weightsOf: () => Tensors): Promise<Compute> {
    return onceDone(this.computes, node, () => this.create(node, weightsOf()));
  }

  async dispose(): Promise<void> {
    await Promise.allSettled(this.computes.values());
    const { scope } = this;
    this.scope = undefined;
    this.computes.clear();
    await scope?.dispose();
  }

  private get host(): Host {
    return (this.scope ??= this.registry.openScope());
  }

  /** Model files may hold an asset among the weights of a stage that does not learn. */
  private embedded({ stage, path }: StageNode, name: string): Uint8Array | undefined {
    return stage.learning ? undefined : (this.model?.fitted[path]?.weights[name] as Uint8Array | undefined);
  }

  private async pin(node: StageNode, name: string, { address, sha256 }: Asset): Promise<PinnedAsset> {
    const trained = this.model?.assets?.[node.path]?.[name];
    if (trained?.address === address) return trained;
    if (this.embedded(node, name)) return { address, sha256: this.model?.fitted[node.path].digest ?? '' };
    return { address, sha256: sha256 ?? (await (await this.host.get('assets')).pin(address)) };
  }

  private async create(node: StageNode, weights: Tensors): Promise<Compute> {
    const { stage, options } = node;
    // Services first: a host that lacks one need not fetch anything.
    const services = {} as Services;
    for (const name of stage.services ?? [])
      Object.assign(services, { [name]: await this.host.get(name as ServiceName) });
    const assets: Record<string, Uint8Array> = {};
    for (const [name, asset] of Object.entries(await this.pinsOf(node)))
      assets[name] = this.embedded(node, name) ?? (await (await this.host.get('assets')).open(asset));
    const onDispose = (dispose: () => unknown): void => void this.host.own(() => Promise.resolve({ dispose }));
    return stage.create(options, { classes: this.model?.classes ?? [], weights, assets, services, onDispose });
  }
}
