import { defaultClientConditions, defineConfig } from 'vite';

export default defineConfig({
  root: 'src/page',
  base: './',
  logLevel: 'error',
  resolve: { conditions: ['depthcut-source', ...defaultClientConditions] },
  worker: { format: 'es' },
  build: {
    outDir: '../../dist/page',
    emptyOutDir: true,
    target: 'es2023',
    // The page is read from this machine, so its size hardly matters, and its policy allows no inlined files.
    assetsInlineLimit: 0,
    reportCompressedSize: false,
    chunkSizeWarningLimit: 2000,
  },
});
