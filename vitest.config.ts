import { defineConfig } from 'vitest/config';

export default defineConfig({
  ssr: { resolve: { conditions: ['depthcut-source'] } },
  test: {
    include: ['{packages,apps,tools}/*/test/**/*.test.ts'],
    // Keeps the command out of the user's cache. Tests of the cache give it a folder of their own.
    env: { DEPTHCUT_NO_CACHE: '1' },
    testTimeout: 120_000,
    hookTimeout: 120_000,
    isolate: false,
    reporters: ['default', './scripts/skip-reporter.js'],
  },
});
