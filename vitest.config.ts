import { defaultExclude, defineConfig } from 'vitest/config';

const TESTS = '{packages,apps,tools}/*/test/**';
/** Installs, publishing and long runs. */
const LONG = `${TESTS}/*.long.test.ts`;

export default defineConfig({
  ssr: { resolve: { conditions: ['depthcut-source'] } },
  test: {
    projects: [
      { extends: true, test: { name: 'quick', include: [`${TESTS}/*.test.ts`], exclude: [LONG, ...defaultExclude] } },
      { extends: true, test: { name: 'long', include: [LONG] } },
    ],
    // Keeps the command out of the user's cache. Tests of the cache give it a folder of their own.
    env: { DEPTHCUT_NO_CACHE: '1' },
    testTimeout: 120_000,
    hookTimeout: 120_000,
    // By default one core is left to vitest itself, which hardly uses it.
    maxWorkers: '100%',
    isolate: false,
    reporters: ['default', './scripts/skip-reporter.js'],
  },
});
