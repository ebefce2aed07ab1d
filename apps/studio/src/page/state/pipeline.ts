import type { Config, ConfigLayer } from '@depthcut/core/internal';
import { DEFAULT_MODEL } from '@depthcut/presets/internal';
import type { ModelSource, Parts, Recipe } from '../../engine/requests';
import { database } from '../../storage/database';
import type { Place } from '../../storage/folder';
import { get, messageOf, set } from './store';
import { viewer } from './threads';

export const TRAINED = 'trained here';

export const isSame = (first: unknown, second: unknown): boolean => JSON.stringify(first) === JSON.stringify(second);

const absolute = (address: string): string => new URL(address, location.href).href;

export function pluginAddresses(): string[] {
  return (get().session.plugins ?? []).map(({ address }) => absolute(address));
}

/** The one that the command was given. */
export function startingModel(): ModelSource | null {
  const { model = { name: DEFAULT_MODEL } } = get().session;
  return model && { name: model.name, address: model.address && absolute(model.address) };
}

export function modelInMemory(name: string, content: BlobPart): ModelSource {
  return { name, address: URL.createObjectURL(new Blob([content])) };
}

/** Takes a model with its own config. The command's `--config` and `--set` apply to the command's model. */
export async function chooseModel(model: ModelSource | null, changed?: Config): Promise<void> {
  const parts: Parts = { plugins: pluginAddresses(), model };
  const layers = model?.name === startingModel()?.name ? (get().session.layers ?? []) : [];
  const [defaults, config, modelClasses] = await viewer.call((engine) =>
    Promise.all([
      engine.configure(parts, layers),
      changed && engine.configure(parts, [{ source: 'config', values: changed }]),
      engine.classes(model),
    ]),
  );
  set({ recipes: [{ ...parts, config: config ?? defaults }], side: 0, defaults, modelClasses, surveys: new Map() });
  if (model?.name !== TRAINED) set({ baseModel: model });
}

/** Goes back to a dataset's model and config, or to the command's where those no longer load. */
export async function restorePipeline(place: Place, last?: { model?: string; config: Config }): Promise<void> {
  const bytes = await (await database).get('models', place.id);
  const trained = bytes && modelInMemory(TRAINED, bytes as BlobPart);
  set({ trained, baseModel: startingModel() });
  const model = last?.model === TRAINED && trained ? trained : startingModel();
  await chooseModel(model, model?.name === last?.model ? last?.config : undefined).catch((error: unknown) => {
    set({ notice: messageOf(error) });
    return chooseModel(startingModel());
  });
}

/**
 * What training lays over the `default` config: the command's settings, and what the form has changed. A shipped
 * model's own settings suit the frames that it learned from, and are left out. Any other model's are the user's.
 */
export function trainingLayers(): ConfigLayer[] {
  const {
    recipes: [{ model, config }],
    defaults,
    session,
  } = get();
  const values = model?.address ? config : (changesOf(config, defaults) ?? {});
  return [...(session.layers ?? []), { source: 'config', values }];
}

/** The parts of a config that differ from another's. A stage that changes keeps its `use`, and a list stays whole. */
function changesOf(own: unknown, other: unknown): object | undefined {
  if (isSame(own, other)) return undefined;
  const [now, before] = [own, other] as Record<string, unknown>[];
  if (!now || !before || typeof now !== 'object' || Array.isArray(now) || now.use !== before.use) return now;
  const changes = Object.entries(now).map(([key, value]) => [
    key,
    key === 'use' ? value : changesOf(value, before[key]),
  ]);
  return Object.fromEntries(changes.filter(([, change]) => change !== undefined)) as object;
}

/** Changes the config that the form shows. A change is made when its turn comes, so quick ones all count. */
export function changeConfig(change: (config: Config) => object): Promise<void> {
  const { side } = get();
  return viewer.call(async (engine) => {
    const recipe = get().recipes[side];
    const config = await engine.configure(recipe, [{ source: 'config', values: change(recipe.config) }]);
    set({ recipes: get().recipes.with(side, { ...recipe, config }) });
  });
}

/** Shows two configs side by side, each as changes to the first config of now. */
export async function compare(first: object, second: object): Promise<void> {
  const [recipe] = get().recipes;
  const change = async (values: object): Promise<Recipe> => {
    const layers = [recipe.config, values].map((layer) => ({ source: 'config', values: layer }));
    return { ...recipe, config: await viewer.call((engine) => engine.configure(recipe, layers)) };
  };
  set({ recipes: await Promise.all([first, second].map(change)), side: 1 });
}

export function keepOnly(side: number): void {
  set({ recipes: [get().recipes[side]], side: 0 });
}

/** The way out of a config that takes too long. */
export function stopAndReset(): void {
  const { recipes, defaults } = get();
  viewer.stop();
  if (defaults) set({ recipes: [{ ...recipes[0], config: defaults }], side: 0 });
}

/** A copy of nested mappings and lists, with another value at a path. */
export function withValue(tree: unknown, [key, ...rest]: readonly (string | number)[], value: unknown): object {
  const branches = tree as Record<string | number, unknown>;
  const branch = rest.length > 0 ? withValue(branches[key], rest, value) : value;
  return Array.isArray(tree) ? tree.with(Number(key), branch) : { ...branches, [key]: branch };
}
