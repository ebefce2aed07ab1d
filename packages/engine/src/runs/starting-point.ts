// Which model training starts from, and how much of its config it takes.
import {
  canExtend,
  ConfigError,
  Pipeline,
  TrainedGraph,
  type ClassList,
  type ConfigLayer,
  type Model,
  type Registry,
  type StageConfig,
} from '@depthcut/core/internal';
import { BACKBONE_MODELS, BACKBONE_RESOLVER, configOver, DEFAULT_MODEL, loadModel } from '@depthcut/presets/internal';

export interface Changes {
  readonly registry: Registry;
  /** What the user gave. */
  readonly layers: readonly ConfigLayer[];
}

function backboneOf({ descriptors }: Model['config']): StageConfig | undefined {
  const isDecoded = descriptors.some(({ backbone }) => (backbone as StageConfig | undefined)?.use === 'decoder');
  return isDecoded ? descriptors.find(({ use }) => use === 'dinov2') : undefined;
}

/** The small backbone's model, unless none can run here, or the user says what the descriptors are. */
export function defaultStart({ registry, layers }: Changes, canRunBackbone: boolean): Promise<Model> {
  if (!layers.some(({ values }) => 'descriptors' in values))
    return loadModel(canRunBackbone ? BACKBONE_MODELS.small : DEFAULT_MODEL);
  const backbone = backboneOf(configOver(registry, undefined, layers));
  return loadModel(backbone ? BACKBONE_MODELS[backbone.size as keyof typeof BACKBONE_MODELS] : DEFAULT_MODEL);
}

function pipelineOver({ registry, layers }: Changes, from: Model | undefined, values: object): Pipeline {
  return new Pipeline(
    registry,
    configOver(registry, undefined, [{ source: `Model ${from?.name}`, values }, ...layers]),
  );
}

/** The changes laid over `default`. A model with a backbone passes on its descriptors. */
export function pipelineToFit(changes: Changes, from: Model | undefined): Pipeline {
  if (!from || !backboneOf(from.config)) return pipelineOver(changes, from, {});
  return pipelineOver(changes, from, { descriptors: from.config.descriptors, resolver: BACKBONE_RESOLVER });
}

export interface Extension {
  readonly pipeline: Pipeline;
  /** The names of the classes that the starting model knows, and that have no examples. */
  readonly kept: readonly string[];
  /** The ids of those that it does not know, and of one that is kept. */
  readonly added: readonly number[];
  readonly spare: number;
}

/**
 * The changes laid over the starting model's own stages, if that model is to be extended: the class list holds all of its
 * classes, some of those have no examples, and its stages can keep them.
 */
export function extensionOf(
  changes: Changes,
  from: Model,
  classes: ClassList,
  unseen: readonly string[],
): Extension | undefined {
  const fold = (name: string): string => name.toLowerCase();
  const listed = new Set(classes.map(({ name }) => fold(name)));
  const known = new Set(from.classes.map(({ name }) => fold(name)));
  if (![...known].every((name) => listed.has(name))) return undefined;
  for (const name of from.training.unlearned ?? []) known.delete(fold(name));
  const kept = unseen.filter((name) => known.has(fold(name)));
  const spare = classes.find(({ name }) => name === kept[0])?.id;
  if (spare === undefined) return undefined;
  const added = classes.filter(({ name }) => !known.has(fold(name))).map(({ id }) => id);
  try {
    const pipeline = pipelineOver(changes, from, { ...from.config, train: {} });
    return canExtend(pipeline.graph, new TrainedGraph(changes.registry, from))
      ? { pipeline, kept, added, spare }
      : undefined;
  } catch (error) {
    // The changes speak of stages that this model lacks, so they ask for another kind of model.
    if (error instanceof ConfigError) return undefined;
    throw error;
  }
}
