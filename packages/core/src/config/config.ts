import type { StageKind } from '../stage/kinds';
import type { Part, Stage } from '../stage/stage';

/** A stage's id with all its options, and the stages nested in it. */
export interface StageConfig {
  readonly use: string;
  readonly [option: string]: unknown;
}

export interface TrainConfig {
  readonly seed: number;
  /** Altered copies of each frame, for the stages that learn from them. */
  readonly copies: number;
  readonly augment: StageConfig | null;
}

/** A config with every default filled in. A slot that is left out is null, or an empty list. */
export interface Config {
  readonly scene: StageConfig | null;
  readonly superpixels: StageConfig | null;
  readonly boundaries: StageConfig | null;
  readonly proposals: readonly StageConfig[];
  readonly ranker: StageConfig | null;
  readonly descriptors: readonly StageConfig[];
  /** For the dense and masked descriptors that name none of their own. One with `pooler: none` gives the regressor nothing. */
  readonly pooler: StageConfig | null;
  readonly regressor: StageConfig | null;
  readonly resolver: StageConfig | null;
  /** By product: the stage that derives it, where that is chosen or has options. */
  readonly derived?: Readonly<Record<string, StageConfig>>;
  readonly train: TrainConfig;
}

/** A config as users write it: any of the keys, with bare ids for stages. It changes the layers before it. */
export interface ConfigLayer {
  /** Names the layer in messages: a file, or `--set`. */
  readonly source: string;
  readonly values: object;
}

export interface Slot {
  readonly kind: StageKind;
  readonly list?: boolean;
}

/** The keys of a config that hold stages. */
export const SLOTS: Record<Exclude<keyof Config, 'train' | 'derived'>, Slot> = {
  scene: { kind: 'scene' },
  superpixels: { kind: 'superpixelizer' },
  boundaries: { kind: 'boundaryDetector' },
  proposals: { kind: 'proposalGenerator', list: true },
  ranker: { kind: 'ranker' },
  descriptors: { kind: 'descriptor', list: true },
  pooler: { kind: 'pooler' },
  regressor: { kind: 'regressor' },
  resolver: { kind: 'resolver' },
};

/** In place of a nested stage's id, a path such as `descriptors.pyramid` names a stage that the config has there. */
export function isReference(use: string): boolean {
  return use.includes('.');
}

/** The stages that a descriptor's entry may name, in the order in which they apply. */
export function descriptorSteps({ kind, form }: Stage): Record<string, StageKind> {
  if (kind !== 'descriptor') return {};
  return form === 'regional'
    ? { reducer: 'reducer' }
    : { reducer: 'reducer', pooler: 'pooler', pooledReducer: 'reducer' };
}

/** Every key of a stage's entry that holds another stage. Those with no default may be left out. */
export function nestedStages(stage: Stage): Record<string, Pick<Part, 'kind'> & Partial<Part>> {
  const steps = Object.entries(descriptorSteps(stage)).map(([key, kind]) => [key, { kind }] as const);
  return { ...Object.fromEntries(steps), ...stage.parts };
}

/** An entry without its id and nested stages: what the stage's factory is handed. */
export function ownOptions(stage: Stage, entry: Readonly<Record<string, unknown>>): Record<string, unknown> {
  const nested = nestedStages(stage);
  return Object.fromEntries(Object.entries(entry).filter(([key]) => key !== 'use' && !Object.hasOwn(nested, key)));
}
