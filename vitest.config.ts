import { defineConfig } from 'vitest/config';

export default defineConfig({
  ssr: { resolve: { conditions: ['depthcut-source'] } },
  test: {
    include: ['{packages,apps,tools}/*/test/**/*.test.ts'],
    testTimeout: 120_000,
    hookTimeout: 120_000,
    isolate: false,
    reporters: ['default', './scripts/skip-reporter.js'],
  },
});
