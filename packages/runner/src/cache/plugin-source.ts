// What a plugin is made of. The bundler lists its modules; its stages declare the other files that they read.
import { readFileSync, statSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { once, type StageNode } from '@depthcut/core/internal';
import { hashOf } from '@depthcut/engine/internal';
import { hashFile } from './build';

export interface PluginSource {
  /** A hash of its module, and of all that this imports. */
  readonly code: string;
  /** A hash of the other files that those name by a relative path, for stages that declare no `assets`. */
  readonly data: string;
}

const MODULE = /\.[cm]?[jt]s$/;
/** What a `require` of one's own making loads, which no bundler follows; or a quoted `./anything` or `name.extension`. */
const NAMED_FILE = /\brequire\(["']([^"']+)|(?<=["'`])(?:\.\.?\/[^"'`\n]+|\w[\w./-]*\.\w+)(?=["'`])/g;
const INSTALLED = /^.*[\\/]node_modules[\\/](@[^\\/]+[\\/])?[^\\/]+/;

const LISTING = {
  bundle: true,
  write: false,
  metafile: true,
  platform: 'node',
  format: 'esm',
  // As Node resolves and loads them.
  conditions: [] as string[],
  tsconfigRaw: {},
  ignoreAnnotations: true,
  loader: { '.node': 'empty', '.wasm': 'empty' },
  logLevel: 'silent',
} as const;

const sources = new Map<string, PluginSource>();

/** Read once a thread, as a module is: a later change to the files does not reach the code that runs. */
export function loadedSource(address: string): PluginSource {
  return once(sources, address, () => readPluginSource(fileURLToPath(address)));
}

export function readPluginSource(entry: string): PluginSource {
  const [modules, data] = [new Set(listModules(entry)), new Set<string>()];
  const home = INSTALLED.exec(entry)?.[0];
  const code = new Set<string>();
  for (const file of modules) {
    // An installed library counts by its manifest, which has its version.
    const library = INSTALLED.exec(file)?.[0];
    const isOwn = library === undefined || library === home;
    code.add(hashFile(isOwn ? file : join(library, 'package.json')));
    for (const named of isOwn ? namedFiles(file) : []) {
      if (!MODULE.test(named)) data.add(named);
      else if (!modules.has(named)) listModules(named).forEach((module) => modules.add(module));
    }
  }
  return { code: hashOf([...code].sort()), data: hashOf([...data].map(hashFile)) };
}

/** A stage that declares no `assets` may read any file that its plugin or one of its options names. */
export function undeclaredFiles({ options }: StageNode, plugins: readonly string[]): unknown {
  const stringsIn = (value: unknown): string[] => {
    if (typeof value === 'string') return [value];
    return Object.values(value ?? {}).flatMap(stringsIn);
  };
  return [plugins.map((address) => loadedSource(address).data), stringsIn(options).filter(isInputFile).map(hashFile)];
}

/** An import that cannot be found is left out, and a module that cannot be parsed stands alone: loading it says why. */
function listModules(entry: string, external: string[] = []): string[] {
  const { buildSync } = createRequire(import.meta.url)('esbuild') as typeof import('esbuild');
  const absWorkingDir = dirname(entry);
  try {
    const { metafile } = buildSync({ entryPoints: [entry], absWorkingDir, external, ...LISTING });
    return Object.keys(metafile.inputs)
      .map((path) => resolve(absWorkingDir, path))
      .filter(isInputFile);
  } catch (error) {
    const { errors = [] } = error as Partial<import('esbuild').BuildFailure>;
    const missing = errors.flatMap(({ text }) => /^Could not resolve "(.+)"/.exec(text)?.[1] ?? []);
    return missing.some((name) => !external.includes(name)) ? listModules(entry, [...external, ...missing]) : [entry];
  }
}

function namedFiles(file: string): string[] {
  return [...readFileSync(file, 'utf8').matchAll(NAMED_FILE)].flatMap(([name, required]) => {
    try {
      return [required ? createRequire(file).resolve(required) : join(dirname(file), name)].filter(isInputFile);
    } catch {
      return [];
    }
  });
}

/** A log is written, not read. */
function isInputFile(path: string): boolean {
  try {
    return !path.endsWith('.log') && statSync(path).isFile();
  } catch {
    return false;
  }
}
