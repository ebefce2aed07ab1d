import type { Host, Services } from '../host';
import type { Model } from '../model/model';
import type { Registry } from '../registry';
import type { PinnedAsset } from '../stage/assets';
import type { Tensors } from '../stage/learning';
import type { Compute } from '../stage/stage';
import type { StageNode } from './node';

export function once<Key, Value>(known: Map<Key, Value>, key: Key, make: () => Value): Value {
  if (!known.has(key)) known.set(key, make());
  return known.get(key) as Value;
}

async function mapValues<From, To>(
  record: Record<string, From>,
  change: (value: From, key: string) => Promise<To>,
): Promise<Record<string, To>> {
  const entries = Object.entries(record).map(async ([key, value]) => [key, await change(value, key)] as const);
  return Object.fromEntries(await Promise.all(entries));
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
    return once(this.pins, node, async () =>
      mapValues(node.stage.assets?.(node.options) ?? {}, async ({ address, sha256 }, name) => {
        const trained = this.model?.assets?.[node.path]?.[name];
        if (trained?.address === address) return trained;
        if (this.embedded(node, name)) return { address, sha256: this.model?.fitted[node.path].digest ?? '' };
        return { address, sha256: sha256 ?? (await (await this.host.get('assets')).pin(address)) };
      }),
    );
  }

  computeOf(node: StageNode, weightsOf: () => Tensors): Promise<Compute> {
    return once(this.computes, node, () => {
      const compute = this.create(node, weightsOf());
      // The next frame tries again: a download may have failed.
      compute.catch(() => this.computes.delete(node));
      return compute;
    });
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

  private async create(node: StageNode, weights: Tensors): Promise<Compute> {
    const { stage, options } = node;
    const assets = await mapValues(
      await this.pinsOf(node),
      async (asset, name) => this.embedded(node, name) ?? (await this.host.get('assets')).open(asset),
    );
    const names = Object.fromEntries((stage.services ?? []).map((name) => [name, name as keyof Services]));
    const services = (await mapValues(names, (name) => this.host.get(name))) as unknown as Services;
    const onDispose = (dispose: () => unknown): void => void this.host.own(() => Promise.resolve({ dispose }));
    return stage.create(options, { classes: this.model?.classes ?? [], weights, assets, services, onDispose });
  }
}
