import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import ts from 'typescript';
import { listProjects, ROOT } from './set-up.js';

/** What can be imported from the workspace's packages: each specifier, and its sources for Node and for browsers. */
export function entryPoints() {
  return listProjects().flatMap((project) => {
    const { name, exports = {} } = JSON.parse(readFileSync(join(ROOT, project, 'package.json'), 'utf8'));
    return Object.entries(exports).flatMap(([path, { types, 'depthcut-source': source }]) => {
      const sources = typeof source === 'string' ? [source] : [source?.default, source?.browser];
      return types
        ? { specifier: name + path.slice(1), sources: sources.map((file) => join(ROOT, project, file)) }
        : [];
    });
  });
}

export function createProgram(sources, more = {}) {
  const { config } = ts.readConfigFile(join(ROOT, 'tsconfig.base.json'), ts.sys.readFile);
  return ts.createProgram(sources, {
    ...ts.convertCompilerOptionsFromJson(config.compilerOptions, ROOT).options,
    ...more,
  });
}
