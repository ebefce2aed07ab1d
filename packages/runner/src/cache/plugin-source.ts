// What a plugin is made of, found by reading its modules. It errs on the side of too much, which only costs a rerun.
import { readFileSync, statSync } from 'node:fs';
import { createRequire, isBuiltin } from 'node:module';
import { dirname, join, sep } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { resolve as resolveImport } from 'import-meta-resolve';
import { hashFile, hashOf } from './hash';
import { findPackage, readManifest } from './packages';

export interface PluginSource {
  /** A hash of its module, of those that it imports, and of the versions of installed libraries. */
  readonly code: string;
  /** A hash of the other files that those name by a relative path, such as tables and WebAssembly. */
  readonly data: string;
}

const MODULE = /\.[cm]?[jt]s$/;
/** A quoted `./anything` or `name.extension`. */
const RELATIVE_PATH = /(?<=["'`])(?:\.\.?\/[^"'`\n]+|\w[\w./-]*\.\w+)(?=["'`])/g;
const PACKAGE_IMPORT = /\b(?:from|import|require)\s*\(?\s*["']((@[\w.-]+\/[\w.-]+|[\w#][\w.-]*)[^"'\s]*)["']/g;

const sources = new Map<string, PluginSource>();

/** Read once a thread, as a module is: a later change to the files does not reach the code that runs. */
export function loadedSource(address: string): PluginSource {
  const source = sources.get(address) ?? readPluginSource(fileURLToPath(address));
  sources.set(address, source);
  return source;
}

/** A log is written, not read. */
export function isInputFile(path: string): boolean {
  return !path.endsWith('.log') && (orNothing(() => statSync(path, { throwIfNoEntry: false }))?.isFile() ?? false);
}

export function readPluginSource(entry: string): PluginSource {
  const [code, data]: string[][] = [[], []];
  const files = new Set([entry]);
  for (const file of files) {
    if (file !== entry && !MODULE.test(file)) {
      data.push(hashFile(file));
      continue;
    }
    const text = readFileSync(file, 'utf8');
    code.push(text);
    for (const [path] of text.matchAll(RELATIVE_PATH)) {
      const named = join(dirname(file), path);
      // `require` lets the extension go.
      const found = isInputFile(named) ? named : path[0] === '.' && orNothing(() => createRequire(file).resolve(named));
      if (found && isInputFile(found)) files.add(found);
    }
    for (const [, specifier, name] of text.matchAll(PACKAGE_IMPORT)) {
      if (isBuiltin(specifier)) continue;
      const folder = findPackage(name, file);
      if (folder?.split(sep).includes('node_modules')) {
        code.push(`${name}@${readManifest(folder).version}`);
        continue;
      }
      // A linked package changes with no new version.
      const found = orNothing(() => fileURLToPath(resolveImport(specifier, pathToFileURL(file).href)));
      if (found && isInputFile(found)) files.add(found);
    }
  }
  return { code: hashOf(code), data: hashOf(data) };
}

function orNothing<Value>(find: () => Value): Value | undefined {
  try {
    return find();
  } catch {
    return undefined;
  }
}
