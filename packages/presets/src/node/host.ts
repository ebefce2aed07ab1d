import { readFile } from 'node:fs/promises';
import { dirname, isAbsolute, join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { Host, InputError } from '@depthcut/core';
import { moduleResolve } from 'import-meta-resolve';
import type { Platform } from '../platform';

export const platform: Platform = {
  host: new Host({
    codecs: async () => (await import('@depthcut/io/internal/node')).sharpCodecs,
    assets: async () => (await import('./assets/asset-folder')).assetFolderStore,
    inference: async () => (await import('./onnx-runtime')).loadRuntime(),
  }),

  locate: (reference, origin) => (origin && !isAbsolute(reference) ? join(dirname(origin), reference) : reference),

  async read(location) {
    try {
      return await readFile(location);
    } catch (error) {
      const { code, message } = error as NodeJS.ErrnoException;
      if (code === 'ENOENT') return undefined;
      throw new InputError(`${String(location)} cannot be read: ${code === 'EISDIR' ? 'it is a folder' : message}.`);
    }
  },

  locateModule(specifier, origin = 'config') {
    const base = pathToFileURL(resolve(origin));
    const asFile = pathToFileURL(resolve(dirname(origin), specifier)).href;
    for (const candidate of [asFile, specifier]) {
      try {
        return moduleResolve(candidate, base, new Set(['node', 'import'])).href;
      } catch {
        // Not a file beside the config; it may be a package.
      }
    }
    return undefined;
  },
};
