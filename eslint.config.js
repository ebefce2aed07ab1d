import nx from '@nx/eslint-plugin';
import { defineConfig } from 'eslint/config';
import typescript from 'typescript-eslint';

const BENEATH_ENGINE = ['core', 'numerics', 'data', 'presets'];

/** Each layer, and the layers that it may import. Stage packages never import each other. */
const LAYERS = {
  core: [],
  numerics: ['core', 'numerics'],
  stage: ['core', 'numerics'],
  plugin: ['core', 'numerics', 'stage'],
  data: ['core', 'numerics', 'data'],
  presets: ['core', 'numerics', 'stage', 'data'],
  testing: ['core', 'numerics', 'data', 'presets'],
  engine: BENEATH_ENGINE,
  running: [...BENEATH_ENGINE, 'engine', 'running'],
  entry: [...BENEATH_ENGINE, 'engine', 'running'],
  studio: [...BENEATH_ENGINE, 'engine', 'testing'],
  service: [...BENEATH_ENGINE, 'engine', 'running'],
  app: [...BENEATH_ENGINE, 'engine', 'running', 'entry', 'testing', 'service', 'studio'],
  tool: [...BENEATH_ENGINE, 'stage', 'plugin', 'engine', 'running', 'entry', 'testing', 'studio'],
};

export default defineConfig(
  { ignores: ['**/dist', '**/generated', '.nx'] },
  typescript.configs.strict,
  {
    files: ['*/*/src/**/*.{ts,tsx}'],
    extends: [typescript.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { project: './tsconfig.json', tsconfigRootDir: import.meta.dirname } },
    plugins: { '@nx': nx },
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      // Contexts and kernels are objects of plain functions, which are meant to be taken apart.
      '@typescript-eslint/unbound-method': 'off',
      '@nx/enforce-module-boundaries': [
        'error',
        {
          allow: ['#host', '#sha256'],
          checkDynamicDependenciesExceptions: ['@depthcut/.*'],
          depConstraints: Object.entries(LAYERS).map(([layer, allowed]) => ({
            sourceTag: `layer:${layer}`,
            onlyDependOnLibsWithTags: allowed.map((name) => `layer:${name}`),
          })),
        },
      ],
    },
  },
  {
    // What runs in a browser too stays free of Node; a package keeps the rest in `src/node`.
    files: ['packages/*/src/**/*.ts'],
    ignores: ['packages/*/src/node/**', 'packages/{runner,queue,report}/**'],
    rules: { 'no-restricted-imports': ['error', { patterns: ['node:*', 'sharp'] }] },
  },
);
