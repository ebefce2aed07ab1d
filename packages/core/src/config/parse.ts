import { parse, YAMLError } from 'yaml';
import { ConfigError } from '../errors';
import type { ConfigLayer } from './config';
import { isMapping } from './overlay';

/** A config file: its own layer, and the two keys that say what to load with it. */
export interface ConfigDocument extends ConfigLayer {
  readonly extends?: string;
  readonly plugins: readonly string[];
}

function parseYaml(text: string, source: string): unknown {
  try {
    return parse(text, { logLevel: 'error' });
  } catch (error) {
    if (!(error instanceof YAMLError || error instanceof ReferenceError)) throw error;
    throw new ConfigError(`${source} is not valid YAML or JSON: ${error.message.split('\n')[0].replace(/:$/, '.')}`);
  }
}

/** Reads YAML or JSON. */
export function parseConfig(text: string, source: string): ConfigDocument {
  return toConfigDocument(parseYaml(text, source) ?? {}, source);
}

export function toConfigDocument(content: unknown, source: string): ConfigDocument {
  if (!isMapping(content)) throw new ConfigError(`${source} is not a config: it holds no keys such as "superpixels".`);
  const { extends: base, plugins: listed, ...values } = content;
  delete values.$schema;
  const plugins = [listed ?? []].flat();
  if (base !== undefined && typeof base !== 'string') {
    throw new ConfigError(`${source}: extends must be one config's name or file.`);
  }
  if (!plugins.every((plugin) => typeof plugin === 'string')) {
    throw new ConfigError(`${source}: plugins must be a list of package names and files.`);
  }
  return { source, values, extends: base, plugins };
}

/** The layer that `key.path=value` stands for. The value is YAML. */
export function parseSetting(setting: string): ConfigLayer {
  const source = `--set ${setting}`;
  const [, path, text] = /^([^=]+)=(.*)$/s.exec(setting) ?? [];
  if (path === undefined) throw new ConfigError(`${source}: write it as key.path=value.`);
  const keys = path.split('.').map((key) => key.trim());
  const values = keys.reduceRight((value, key) => ({ [key]: value }), parseYaml(text, source));
  return { source, values: values as object };
}
