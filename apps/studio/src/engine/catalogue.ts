import { nestedStages, optionsSchema, TRAIN_OPTIONS, type Stage, type StageKind } from '@depthcut/core/internal';
import { BACKBONE_CONFIGS, BACKBONE_MODELS, NAMED_CONFIGS, SHIPPED_MODELS } from '@depthcut/presets/internal';
import { registryOf } from './pipelines';

/** The part of JSON Schema that forms read. */
export interface OptionSchema {
  readonly type?: string;
  readonly description?: string;
  readonly default?: unknown;
  readonly enum?: readonly unknown[];
}

export type OptionSchemas = Readonly<Record<string, OptionSchema>>;

export interface StageEntry extends Pick<Stage, 'kind' | 'id' | 'description'> {
  readonly options: OptionSchemas;
  /** The keys that hold other stages. One with no default may be left out. */
  readonly nested: Readonly<Record<string, { readonly kind: StageKind; readonly default?: string }>>;
}

/** The registry and the presets as plain data, from which the page makes its forms and menus. */
export interface Catalogue {
  readonly stages: readonly StageEntry[];
  readonly trainOptions: OptionSchemas;
  readonly configs: Readonly<Record<string, object>>;
  readonly models: readonly string[];
}

function schemasOf(options: Stage['options']): OptionSchemas {
  return (optionsSchema(options).properties ?? {}) as OptionSchemas;
}

export async function catalogue(plugins: readonly string[]): Promise<Catalogue> {
  const stages = (await registryOf(plugins)).stages().map((stage) => {
    const { kind, id, description, options } = stage;
    return { kind, id, description, options: schemasOf(options), nested: nestedStages(stage) };
  });
  // The page has no runtime for a backbone.
  const models = Object.keys(SHIPPED_MODELS).filter((name) => !Object.values<string>(BACKBONE_MODELS).includes(name));
  const configs = Object.fromEntries(Object.entries(NAMED_CONFIGS).filter(([name]) => !(name in BACKBONE_CONFIGS)));
  return { stages, trainOptions: schemasOf(TRAIN_OPTIONS), configs, models };
}
