import type { ConfigLayer } from '../config/config';
import { resolveConfig } from '../config/resolve';
import { ConfigError } from '../errors';
import { StageGraph } from '../pipeline/graph';
import { describeNode, type StageNode } from '../pipeline/node';
import { layoutChange, layoutOf, weightsChange } from '../pipeline/layout';
import type { Registry } from '../registry';
import { KIND_NAMES } from '../stage/kinds';
import type { FittedStage, Model } from './model';

function titleOf({ name }: Model): string {
  return name ? `Model ${name}` : 'The model';
}

/** A model's config, as the layer that others are laid over. Throws if it needs a plugin that is not loaded. */
export function modelLayer(registry: Registry, model: Model): ConfigLayer {
  const missing = model.stages.find(({ kind, id }) => kind !== 'derivation' && !registry.has(kind, id));
  if (missing) {
    throw new ConfigError(
      `${titleOf(model)} needs the ${KIND_NAMES[missing.kind]} "${missing.id}" of plugin "${missing.plugin}". ` +
        'A model loads no code by itself: name that plugin under "plugins" in a config.',
    );
  }
  return { source: titleOf(model), values: model.config };
}

/** A model's stages as they were trained, to tell whether its weights hold for a stage of another config. */
export class TrainedGraph {
  readonly graph: StageGraph;

  /** `assets` are those that the other config reads, if not the model's own. */
  constructor(
    registry: Registry,
    readonly model: Model,
    private readonly assets?: Model['assets'],
  ) {
    this.graph = new StageGraph(registry, resolveConfig(registry, [modelLayer(registry, model)]));
  }

  /** Why the weights do not hold for `node`; undefined if they do. With `anyOptions`, its own options may differ. */
  mismatch(node: StageNode, { anyOptions = false } = {}): string | undefined {
    const trained = this.graph.nodes.get(node.path);
    if (trained?.stage !== node.stage || !this.model.fitted[node.path]) {
      return `it has no weights for ${describeNode(node)}`;
    }
    const change = (anyOptions ? layoutChange : weightsChange)(node, trained);
    return (
      change ??
      [node, ...layoutOf(node)].map((used) => this.versionChange(used) ?? this.assetChange(used)).find(Boolean)
    );
  }

  fittedFor(node: StageNode): FittedStage {
    const reason = this.mismatch(node);
    if (!reason) return this.model.fitted[node.path];
    throw new ConfigError(
      `${titleOf(this.model)} does not fit this config: ${reason}. Train a model with this config.`,
    );
  }

  private assetChange({ path }: StageNode): string | undefined {
    const pins = Object.entries(this.assets?.[path] ?? {});
    const changed = pins.find(([name, { sha256 }]) => this.model.assets?.[path]?.[name]?.sha256 !== sha256);
    return changed && `it was trained with another ${changed[1].address}`;
  }

  private versionChange(node: StageNode): string | undefined {
    const record = this.model.stages.find(({ kind, id }) => kind === node.stage.kind && id === node.stage.id);
    if (!record || record.version === node.stage.version) return undefined;
    return `it was trained with version ${record.version} of ${describeNode(node)} of plugin "${record.plugin}", which is now version ${node.stage.version}`;
  }
}
