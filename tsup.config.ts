import { readFileSync } from 'node:fs';
import { defineConfig } from 'tsup';

// One config builds every package: its entry points are the sources that its manifest names.
const sources = readFileSync('package.json', 'utf8').match(/\.\/src\/[\w/-]+\.ts/g) ?? [];

export default defineConfig({
  entry: [...sources],
  external: [/^#/],
  format: 'esm',
  target: 'es2023',
  sourcemap: true,
  clean: true,
  silent: true,
  removeNodeProtocol: false,
});
