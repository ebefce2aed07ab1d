import * as z from 'zod';
import { ConfigError } from '../errors';
import type { Registry } from '../registry';
import type { StageKind } from '../stage/kinds';
import type { Stage } from '../stage/stage';
import { suggest } from '../wording';
import {
  isReference,
  nestedStages,
  ownOptions,
  SLOTS,
  type Config,
  type ConfigLayer,
  type Slot,
  type StageConfig,
  type TrainConfig,
} from './config';
import { isMapping, overlay } from './overlay';

export const TRAIN_OPTIONS = z.object({
  seed: z.int().default(1).describe('The same seed and frames give the same model.'),
  copies: z.int().min(0).max(64).default(1).describe('Altered copies of each frame to learn from as well.'),
});

/** Lays each layer over the ones before it, checks it and fills in the defaults. */
export function resolveConfig(registry: Registry, layers: readonly ConfigLayer[]): Config {
  let config: Config | undefined;
  for (const { source, values } of layers) {
    config = prefixErrors(source, () => resolveWhole(registry, overlay(config, values, '')));
  }
  if (!config) throw new ConfigError('A config needs at least one layer.');
  return config;
}

function prefixErrors<Result>(prefix: string, work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    throw error instanceof ConfigError ? new ConfigError(`${prefix}: ${error.message}`) : error;
  }
}

function resolveWhole(registry: Registry, values: unknown): Config {
  if (!isMapping(values)) throw new ConfigError('a config is a mapping of keys such as "superpixels" to stages.');
  refuseUnknownKeys(values, [...Object.keys(SLOTS), 'derived', 'train'], '');
  const slots = Object.entries(SLOTS).map(([key, slot]) => [key, resolveSlot(registry, slot, values[key], key)]);
  const derived = !isNone(values.derived) && { derived: resolveDerived(registry, values.derived) };
  return { ...Object.fromEntries(slots), ...derived, train: resolveTrain(registry, values.train ?? {}) } as Config;
}

function resolveSlot(registry: Registry, { kind, list }: Slot, value: unknown, path: string): unknown {
  if (isNone(value)) return list ? [] : null;
  if (!list) return resolveStage(registry, kind, value, path);
  const entries: unknown[] = Array.isArray(value) ? value : [value];
  return entries.map((entry, index) => resolveStage(registry, kind, entry, `${path}.${index}`));
}

function resolveDerived(registry: Registry, value: unknown): Config['derived'] {
  if (!isMapping(value)) throw new ConfigError('derived must be a mapping of products to stages.');
  const stages = registry.stages('derivation');
  refuseUnknownKeys(value, [...new Set(stages.flatMap(({ gives }) => gives ?? []))], 'derived.');
  const entries = Object.entries(value).map(([product, entry]) => {
    const givers = stages.filter(({ gives }) => gives === product).map(({ id }) => id);
    const named = isMapping(entry) ? { use: givers[0], ...entry } : entry;
    const resolved = resolveStage(registry, 'derivation', named, `derived.${product}`);
    if (givers.includes(resolved.use)) return [product, resolved] as const;
    throw new ConfigError(`derived.${product}: "${resolved.use}" does not give it. ${suggest(resolved.use, givers)}`);
  });
  return Object.fromEntries(entries);
}

function resolveTrain(registry: Registry, value: unknown): TrainConfig {
  if (!isMapping(value)) throw new ConfigError('train must be a mapping, such as { seed: 1 }.');
  const { augment, ...options } = value;
  refuseUnknownKeys(value, [...Object.keys(TRAIN_OPTIONS.shape), 'augment'], 'train.');
  return {
    ...parseOptions(TRAIN_OPTIONS, options, 'train'),
    augment: isNone(augment) ? null : resolveStage(registry, 'augmenter', augment, 'train.augment'),
  };
}

/** One stage's entry, from a bare id or a mapping, with its defaults and nested stages filled in. */
export function resolveStage(registry: Registry, kind: StageKind, value: unknown, path: string): StageConfig {
  const entry = typeof value === 'string' ? { use: value } : value;
  if (!isMapping(entry) || typeof entry.use !== 'string') {
    throw new ConfigError(`${path} must be a stage's id or a mapping with "use", not ${JSON.stringify(value)}.`);
  }
  const { use } = entry;
  const stage = prefixErrors(path, () => registry.stage(kind, use));
  const nested = nestedStages(stage);
  refuseOthersKeys(registry, stage, entry, path);
  refuseUnknownKeys(entry, keysOf(stage), `${path}.`);

  const resolved: Record<string, unknown> = parseOptions(stage.options, ownOptions(stage, entry), path);
  for (const [key, part] of Object.entries(nested)) {
    const given = entry[key] ?? part.default;
    // Left out, a descriptor's pooler is the config's; so `none` has to be kept.
    if (key === 'pooler' && entry.pooler !== undefined && isNone(entry.pooler)) resolved.pooler = null;
    if (part.default === undefined && isNone(given)) continue;
    const named = isMapping(given) ? { use: part.default, ...given } : { use: given };
    if (part.default && typeof named.use === 'string' && isReference(named.use)) {
      refuseUnknownKeys(named, ['use'], `${path}.${key}.`);
      resolved[key] = named;
      continue;
    }
    const stageConfig = resolveStage(registry, part.kind, named, `${path}.${key}`);
    const step = ['reducer', 'pooler', 'pooledReducer'].find((name) => name in stageConfig);
    if (step && part.kind === 'descriptor')
      throw new ConfigError(`${path}.${key} takes no ${step}; give it to ${path}.`);
    resolved[key] = stageConfig;
  }
  return { use, ...resolved };
}

function keysOf(stage: Stage): string[] {
  return ['use', ...Object.keys(stage.options.shape), ...Object.keys(nestedStages(stage))];
}

/** An option of another stage of the same kind is no slip of the pen: that stage was meant. */
function refuseOthersKeys(registry: Registry, stage: Stage, entry: object, path: string): void {
  const known = keysOf(stage);
  const key = Object.keys(entry).find((name) => !known.includes(name));
  const owners = key === undefined ? [] : registry.stages(stage.kind).filter((other) => keysOf(other).includes(key));
  if (owners.length === 0) return;
  throw new ConfigError(
    `unknown key "${path}.${key}": it is an option of ${owners.map(({ id }) => `"${id}"`).join(' and ')}, not of ` +
      `"${stage.id}". Set ${path}.use=${owners[0].id} first. "${stage.id}" has: ${known.slice(1).join(', ')}.`,
  );
}

function isNone(value: unknown): boolean {
  return value === undefined || value === null || value === 'none';
}

function refuseUnknownKeys(values: object, known: readonly string[], prefix: string): void {
  const unknown = Object.keys(values).find((key) => !known.includes(key));
  if (unknown !== undefined) throw new ConfigError(`unknown key "${prefix}${unknown}". ${suggest(unknown, known)}`);
}

function parseOptions<Schema extends z.ZodObject>(schema: Schema, options: unknown, path: string): z.output<Schema> {
  const result = schema.safeParse(options, { reportInput: true });
  if (result.success) return result.data;
  const [{ path: keys, message, input }] = result.error.issues;
  throw new ConfigError(`${[path, ...keys].join('.')} cannot be ${JSON.stringify(input) ?? 'left out'}. ${message}.`);
}
