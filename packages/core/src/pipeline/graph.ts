import { descriptorSteps, ownOptions, type Config, type StageConfig } from '../config/config';
import { resolveStage } from '../config/resolve';
import { ConfigError } from '../errors';
import type { Registry } from '../registry';
import { KIND_NAMES, PRODUCT_OF_KIND, type StageKind } from '../stage/kinds';
import type { Stage, StageOptions } from '../stage/stage';
import { suggest } from '../suggest';
import { evidenceJoin, FEATURES, POOL } from './joins';

/** The products that come with a frame. */
export const SOURCES = ['frame', 'measuredDepth', 'truth'] as const;
export type Source = (typeof SOURCES)[number];

export interface Link {
  readonly from: StageNode | Source;
  readonly optional?: boolean;
}

/** One use of a stage in a pipeline. */
export interface StageNode {
  /** Where the config has it, as in `descriptors.spin.reducer`; `derived.NAME` if it joined by itself. */
  readonly path: string;
  readonly stage: Stage;
  readonly options: StageOptions;
  readonly inputs: Map<string, Link>;
  /** What `collect` reads beyond `inputs`. */
  readonly trainingInputs: Map<string, Link>;
}

export function describeNode({ path, stage }: StageNode): string {
  return `the ${KIND_NAMES[stage.kind]} "${stage.id}" (${path})`;
}

/** The nodes that a node reads, in labelling or in training. */
export function upstreamOf({ inputs, trainingInputs }: StageNode): StageNode[] {
  return [...inputs.values(), ...trainingInputs.values()].flatMap(({ from }) => (typeof from === 'string' ? [] : from));
}

/** Whether labelling a frame with `reader` reads `giver`, however indirectly. */
export function reads(reader: StageNode | Source, giver: StageNode | Source): boolean {
  const found = new Set([reader]);
  for (const node of found) if (typeof node !== 'string') node.inputs.forEach(({ from }) => found.add(from));
  return found.has(giver);
}

/** A config's stages, linked by the products that they need and give. */
export class StageGraph {
  /** By path. */
  readonly nodes = new Map<string, StageNode>();
  private readonly givers = new Map<string, StageNode>();

  constructor(
    private readonly registry: Registry,
    private readonly config: Config,
  ) {
    this.configure('scene', config.scene, 'scene');
    this.configure('superpixelizer', config.superpixels, 'superpixels');
    this.configure('boundaryDetector', config.boundaries, 'boundaries');
    this.addJoin(POOL, this.configureList('proposalGenerator', config.proposals, 'proposals'));
    this.configure('ranker', config.ranker, 'ranker');
    const descriptors = this.configureList('descriptor', config.descriptors, 'descriptors');
    if (config.regressor) {
      const pooled = descriptors.flatMap((node, index) =>
        config.descriptors[index].pooler === null ? [] : this.addSteps(node, config.descriptors[index]),
      );
      this.addJoin(FEATURES, pooled);
      this.configure('regressor', config.regressor, 'regressor');
    }
    const dense = descriptors.filter((node) => node.stage.form === 'dense');
    this.addJoin(evidenceJoin(config.regressor !== null), dense);
    this.configure('resolver', config.resolver, 'resolver');
    this.configure('augmenter', config.train.augment, 'train.augment');
    this.linkFrom(0);
  }

  /** What gives a product. One that no configured stage gives is derived on demand. */
  giverOf(product: string): StageNode | Source {
    const known = this.nodes.size;
    const giver = this.find(product);
    if (!giver) throw new ConfigError(`No stage gives "${product}". ${suggest(product, this.products())}`);
    this.linkFrom(known);
    return giver;
  }

  private add(stage: Stage, options: StageOptions, path: string): StageNode {
    const node: StageNode = { path, stage, options, inputs: new Map(), trainingInputs: new Map() };
    this.nodes.set(path, node);
    const product = PRODUCT_OF_KIND[stage.kind] ?? stage.gives;
    if (product !== undefined && !this.givers.has(product)) this.givers.set(product, node);
    return node;
  }

  private configure(kind: StageKind, entry: StageConfig, path: string): StageNode {
    const stage = this.registry.stage(kind, entry.use);
    const node = this.add(stage, ownOptions(stage, entry), path);
    for (const [name, part] of Object.entries(stage.parts ?? {})) {
      node.inputs.set(name, { from: this.configure(part.kind, entry[name] as StageConfig, `${path}.${name}`) });
    }
    return node;
  }

  /** Entries are named by id, so that weights stay theirs when the list changes. A repeat is `id#2`. */
  private configureList(kind: StageKind, entries: readonly StageConfig[], key: string): StageNode[] {
    return entries.map((entry, index) => {
      const repeats = entries.slice(0, index).filter(({ use }) => use === entry.use).length;
      return this.configure(kind, entry, `${key}.${entry.use}${repeats ? `#${repeats + 1}` : ''}`);
    });
  }

  /** Chains a descriptor's reducers and pooler, and returns the node that has a row per region. */
  private addSteps(descriptor: StageNode, entry: StageConfig): StageNode {
    let last = descriptor;
    for (const [key, kind] of Object.entries(descriptorSteps(descriptor.stage))) {
      const step = (entry[key] ?? (kind === 'pooler' ? this.config.pooler : undefined)) as StageConfig | undefined;
      if (!step) continue;
      const node = this.configure(kind, step, `${descriptor.path}.${key}`);
      node.inputs.set('input', { from: last });
      last = node;
    }
    return last;
  }

  private addJoin(stage: Stage, items: readonly StageNode[]): void {
    const { inputs } = this.add(stage, {}, `derived.${stage.id}`);
    for (const item of items) inputs.set(item.path, { from: item });
  }

  private find(product: string): StageNode | Source | undefined {
    const giver = SOURCES.find((source) => source === product) ?? this.givers.get(product);
    if (giver) return giver;
    const [stage, rival] = this.registry.stages().filter(({ gives }) => gives === product);
    if (rival) throw new ConfigError(`Both "${stage.id}" and "${rival.id}" give "${product}"; only one may.`);
    if (!stage) return undefined;
    const path = `derived.${product}`;
    return this.configure(stage.kind, resolveStage(this.registry, stage.kind, stage.id, path), path);
  }

  private products(): string[] {
    return [
      ...new Set([...SOURCES, ...this.givers.keys(), ...this.registry.stages().flatMap(({ gives }) => gives ?? [])]),
    ];
  }

  /** Links the nodes from position `first` on. Derivations that join on the way are met later in the same loop. */
  private linkFrom(first: number): void {
    if (first === this.nodes.size) return;
    let position = 0;
    for (const node of this.nodes.values()) {
      if (position++ < first) continue;
      const { needs, optional = [], learning } = node.stage;
      for (const product of needs) node.inputs.set(product, { from: this.require(product, node) });
      for (const product of learning?.needs ?? [])
        node.trainingInputs.set(product, { from: this.require(product, node) });
      for (const product of optional) {
        const from = this.find(product);
        if (from) node.inputs.set(product, { from, optional: true });
      }
    }
    const cleared = new Set<StageNode>();
    for (const node of this.nodes.values()) refuseCycles(node, [], cleared);
  }

  private require(product: string, node: StageNode): StageNode | Source {
    const giver = this.find(product);
    if (giver) return giver;
    const advice = suggest(product, this.products());
    throw new ConfigError(`No stage gives "${product}", which ${describeNode(node)} needs. ${advice}`);
  }
}

function refuseCycles(node: StageNode, trail: readonly StageNode[], cleared: Set<StageNode>): void {
  if (cleared.has(node)) return;
  if (trail.includes(node)) {
    const cycle = [...trail.slice(trail.indexOf(node)), node].map(({ path }) => path);
    throw new ConfigError(`These stages need each other in a cycle: ${cycle.join(' → ')}.`);
  }
  for (const earlier of upstreamOf(node)) refuseCycles(earlier, [...trail, node], cleared);
  cleared.add(node);
}
