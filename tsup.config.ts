import { readFileSync } from 'node:fs';
import { defineConfig } from 'tsup';

interface Manifest {
  exports?: object;
  imports?: object;
  optionalDependencies?: object;
  bin?: Record<string, string>;
}

function sourcesIn(target: unknown): string[] {
  if (typeof target === 'string') return target.startsWith('./src/') ? [target] : [];
  return Object.values(target ?? {}).flatMap(sourcesIn);
}

// One config builds every package: its entry points are the sources of its exports, imports and commands.
const {
  exports,
  imports,
  optionalDependencies = {},
  bin = {},
} = JSON.parse(readFileSync('package.json', 'utf8')) as Manifest;
const commands = Object.values(bin).map((built) => built.replace(/dist\/(.+)\.js$/, 'src/$1.ts'));

export default defineConfig({
  entry: [...sourcesIn([exports, imports]), ...commands],
  external: [/^#/, ...Object.keys(optionalDependencies)],
  // Its hundreds of small modules take each thread 0.2 s to load one by one.
  noExternal: ['inversify'],
  format: 'esm',
  target: 'es2023',
  sourcemap: true,
  clean: true,
  silent: true,
  removeNodeProtocol: false,
});
