import {
  ConfigError,
  parseConfig,
  suggest,
  toConfigDocument,
  type ConfigDocument,
  type ConfigLayer,
  type PluginFactory,
} from '@depthcut/core/internal';
import { platform } from '#host';
import { NAMED_CONFIGS } from './configs';

/** A config with all that it extends. It is plain data, and crosses threads as it is. */
export interface LoadedConfig {
  /** The base first. */
  readonly layers: readonly ConfigLayer[];
  /** The addresses of its plugins' modules. */
  readonly plugins: readonly string[];
}

/** Reads a named config, a YAML or JSON file, or a config given as an object, and follows its `extends`. */
export async function loadConfig(config: string | object): Promise<LoadedConfig> {
  const layers: ConfigLayer[] = [];
  const plugins: string[] = [];
  let next: string | object | undefined = config;
  let file: string | undefined;
  while (next !== undefined) {
    let document: ConfigDocument;
    if (typeof next !== 'string') document = toConfigDocument(next, 'config');
    else if (Object.hasOwn(NAMED_CONFIGS, next)) document = toConfigDocument(NAMED_CONFIGS[next], `config ${next}`);
    else document = await readConfigFile((file = platform.locate(next, file)), next);

    const { source, values } = document;
    if (layers.some((layer) => layer.source === source)) throw new ConfigError(`${source} extends itself.`);
    layers.unshift({ source, values });
    plugins.unshift(...document.plugins.map((specifier) => locatePlugin(specifier, source, file)));
    next = document.extends;
  }
  return { layers, plugins: [...new Set(plugins)] };
}

async function readConfigFile(file: string, reference: string): Promise<ConfigDocument> {
  const bytes = await platform.read(file);
  if (bytes) return parseConfig(new TextDecoder().decode(bytes), file);
  const advice = suggest(reference, Object.keys(NAMED_CONFIGS));
  throw new ConfigError(`There is no config file ${file}, and no config of that name. ${advice}`);
}

function locatePlugin(specifier: string, source: string, file?: string): string {
  const address = platform.locateModule(specifier, file);
  if (address) return address;
  throw new ConfigError(
    `${source}: plugin "${specifier}" is neither a file nor a package installed beside the config.`,
  );
}

/** Loads, and so runs, a plugin's module. */
export async function importPlugin(address: string): Promise<PluginFactory> {
  const module = (await import(/* @vite-ignore */ address).catch((cause: Error) => {
    throw new ConfigError(`Plugin ${address} cannot be loaded: ${cause.message}`, { cause });
  })) as { default?: unknown };
  const factory = module.default as PluginFactory;
  if (typeof factory === 'function') return Object.assign(factory.bind(undefined), { address });
  throw new ConfigError(`Plugin ${address} must export a function as its default: ({ z, defineStage }) => plugin.`);
}
