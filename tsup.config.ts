import { readFileSync } from 'node:fs';
import { defineConfig } from 'tsup';

interface Manifest {
  exports: Record<string, { 'depthcut-source'?: string }>;
}

// One config builds every package: its entry points are the sources that its exports map names.
const manifest = JSON.parse(readFileSync('package.json', 'utf8')) as Manifest;

export default defineConfig({
  entry: Object.values(manifest.exports).flatMap((targets) => targets['depthcut-source'] ?? []),
  format: 'esm',
  target: 'es2023',
  sourcemap: true,
  clean: true,
  silent: true,
  removeNodeProtocol: false,
});
