import { descriptorSteps, isReference, ownOptions, SLOTS, type Config, type StageConfig } from '../config/config';
import { resolveStage } from '../config/resolve';
import { ConfigError } from '../errors';
import type { Registry } from '../registry';
import { KIND_NAMES, PRODUCT_OF_KIND, type StageKind } from '../stage/kinds';
import type { Stage, StageOptions } from '../stage/stage';
import { suggest } from '../wording';
import { evidenceJoin, FEATURES, makeDepthOptional, POOL } from './joins';
import { describeNode, refuseCycles, SOURCES, type Source, type StageNode } from './node';

const SLOT_OF_PRODUCT = new Map([
  ...Object.entries(SLOTS).map(([slot, { kind }]) => [PRODUCT_OF_KIND[kind], slot] as const),
  ['pool', 'proposals'],
  ['features', 'regressor'],
  ['evidence', 'resolver'],
]);

/** A config's stages, linked by the products that they need and give. */
export class StageGraph {
  /** By path. */
  readonly nodes = new Map<string, StageNode>();
  private readonly givers = new Map<string, StageNode>();
  /** Descriptors that learn nothing, by their entry: two that are alike are one. */
  private readonly plain = new Map<string, StageNode>();
  /** Every path that leads to a node, its own or a twin's. */
  private readonly places = new Map<string, StageNode>();
  private readonly references: { reader: StageNode; name: string; kind: StageKind; path: string }[] = [];

  constructor(
    private readonly registry: Registry,
    private readonly config: Config,
  ) {
    const { proposals, ranker, regressor, resolver } = config;
    const fill = (slot: keyof typeof SLOTS): void => {
      if (config[slot]) this.configure(SLOTS[slot].kind, config[slot] as StageConfig, slot);
    };
    fill('scene');
    fill('superpixels');
    fill('boundaries');
    const generators = this.configureList('proposalGenerator', proposals, 'proposals');
    if (ranker || generators.size > 0) this.addJoin(POOL, generators);
    fill('ranker');
    // With no regions to describe and none to score, only dense descriptors have a use.
    const useful = config.descriptors.filter(
      ({ use }) => ranker ?? regressor ?? registry.stage('descriptor', use).form === 'dense',
    );
    const descriptors = [...this.configureList('descriptor', useful, 'descriptors')];
    if (regressor) {
      const pooled = descriptors.flatMap(([path, node], index) => this.addSteps(node, useful[index], path));
      this.addJoin(FEATURES, pooled);
    }
    fill('regressor');
    const dense = descriptors.filter(([, { stage }]) => stage.form === 'dense');
    if (resolver) this.addJoin(evidenceJoin(regressor !== null), dense);
    fill('resolver');
    if (config.train.augment) this.configure('augmenter', config.train.augment, 'train.augment');
    this.linkFrom(0);
    if (resolver) makeDepthOptional(this.nodeAt('derived.evidence'));
  }

  /** What gives a product. One that no configured stage gives is derived on demand. */
  giverOf(product: string): StageNode | Source {
    const known = this.nodes.size;
    try {
      const giver = this.find(product);
      if (!giver) throw new ConfigError(`No stage gives "${product}". ${this.adviceOn(product)}`);
      this.linkFrom(known);
      return giver;
    } catch (error) {
      // The graph stays good for its other products.
      const unlinked = new Set([...this.nodes.values()].slice(known));
      for (const map of [this.nodes, this.givers, this.plain, this.places])
        for (const [key, node] of map) if (unlinked.has(node)) map.delete(key);
      throw error;
    }
  }

  nodeAt(path: string): StageNode {
    return this.nodes.get(path) as StageNode;
  }

  /** False where the config leaves out a stage that the product takes. */
  gives(product: string): boolean {
    try {
      return Boolean(this.giverOf(product));
    } catch {
      return false;
    }
  }

  private add(stage: Stage, options: StageOptions, path: string): StageNode {
    const node: StageNode = { path, stage, options, inputs: new Map(), trainingInputs: new Map() };
    this.nodes.set(path, node);
    this.places.set(path, node);
    const product = PRODUCT_OF_KIND[stage.kind] ?? stage.gives;
    if (product !== undefined && !this.givers.has(product)) this.givers.set(product, node);
    return node;
  }

  private configure(kind: StageKind, entry: StageConfig, path: string): StageNode {
    const stage = this.registry.stage(kind, entry.use);
    const options = ownOptions(stage, entry);
    const likeness = kind === 'descriptor' && !stage.learning && !stage.parts && JSON.stringify([entry.use, options]);
    const twin = likeness && this.plain.get(likeness);
    if (twin) {
      this.places.set(path, twin);
      return twin;
    }
    const node = this.add(stage, options, path);
    if (likeness) this.plain.set(likeness, node);
    for (const [name, part] of Object.entries(stage.parts ?? {})) {
      const nested = entry[name] as StageConfig;
      if (isReference(nested.use)) this.references.push({ reader: node, name, kind: part.kind, path: nested.use });
      else node.inputs.set(name, { from: this.configure(part.kind, nested, `${path}.${name}`) });
    }
    return node;
  }

  /** By path. Entries are named by id, so that weights stay theirs when the list changes. A repeat is `id#2`. */
  private configureList(kind: StageKind, entries: readonly StageConfig[], key: string): Map<string, StageNode> {
    const nodes = entries.map((entry, index) => {
      const repeats = entries.slice(0, index).filter(({ use }) => use === entry.use).length;
      const path = `${key}.${entry.use}${repeats ? `#${repeats + 1}` : ''}`;
      return [path, this.configure(kind, entry, path)] as const;
    });
    return new Map(nodes);
  }

  /** Chains a descriptor's reducers and pooler. Returns the node that has a row per region, unless it has no pooler. */
  private addSteps(descriptor: StageNode, entry: StageConfig, path: string): [string, StageNode][] {
    const id = entry.reducer ? undefined : descriptor.stage.defaultPooler;
    const pooler = id ? resolveStage(this.registry, 'pooler', id, `${path}.pooler`) : this.config.pooler;
    const steps: Record<string, unknown> = { pooler, ...entry };
    if (descriptor.stage.form !== 'regional' && !steps.pooler) return [];
    let last = descriptor;
    for (const [key, kind] of Object.entries(descriptorSteps(descriptor.stage))) {
      if (!steps[key]) continue;
      const node = this.configure(kind, steps[key] as StageConfig, `${path}.${key}`);
      node.inputs.set('input', { from: last });
      last = node;
    }
    return [[path, last]];
  }

  private addJoin(stage: Stage, items: Iterable<[string, StageNode]>): void {
    const { inputs } = this.add(stage, {}, `derived.${stage.id}`);
    for (const [path, from] of items) inputs.set(path, { from });
  }

  private find(product: string): StageNode | Source | undefined {
    const giver = SOURCES.find((source) => source === product) ?? this.givers.get(product);
    if (giver) return giver;
    const path = `derived.${product}`;
    const chosen = this.config.derived?.[product];
    if (chosen) return this.configure('derivation', chosen, path);
    const [stage, rival] = this.registry.stages().filter(({ gives }) => gives === product);
    if (rival) throw new ConfigError(`Both "${stage.id}" and "${rival.id}" give "${product}". Choose one as ${path}.`);
    if (!stage) return undefined;
    return this.configure(stage.kind, resolveStage(this.registry, stage.kind, stage.id, path), path);
  }

  private adviceOn(product: string): string {
    const slot = SLOT_OF_PRODUCT.get(product);
    if (slot) return `This config leaves "${slot}" out. Name a stage there, or take a model that has one.`;
    const derivable = this.registry.stages().flatMap(({ gives }) => gives ?? []);
    return suggest(product, [...new Set([...SOURCES, ...this.givers.keys(), ...derivable])]);
  }

  /** Links the nodes from position `first` on. Derivations that join on the way are met later in the same loop. */
  private linkFrom(first: number): void {
    if (first === this.nodes.size) return;
    for (const { reader, name, kind, path } of this.references.splice(0)) {
      const known = [...this.places].filter(([, { stage }]) => stage.kind === kind).map(([place]) => place);
      if (!known.includes(path))
        throw new ConfigError(
          `${reader.path}.${name}: there is no ${KIND_NAMES[kind]} at ${path}. ${suggest(path, known)}`,
        );
      reader.inputs.set(name, { from: this.places.get(path) as StageNode });
    }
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
    const { name, requires = [] } = this.registry.pluginOf(node.stage) ?? {};
    const lacking = requires.find(
      (other) => !this.registry.stages().some((stage) => this.registry.pluginOf(stage)?.name === other),
    );
    const advice = lacking ? `Plugin "${name}" requires "${lacking}".` : this.adviceOn(product);
    throw new ConfigError(`No stage gives "${product}", which ${describeNode(node)} needs. ${advice}`);
  }
}
