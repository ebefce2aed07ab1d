import nx from '@nx/eslint-plugin';
import { defineConfig } from 'eslint/config';
import typescript from 'typescript-eslint';

/** Each layer, and the layers that it may import. Stage packages never import each other. */
const LAYERS = {
  core: [],
  numerics: ['core', 'numerics'],
  stage: ['core', 'numerics'],
  data: ['core', 'numerics', 'data'],
  presets: ['core', 'numerics', 'stage', 'data'],
  testing: ['core', 'numerics', 'data', 'presets'],
  runner: ['core', 'numerics', 'data', 'presets'],
  studio: ['core', 'numerics', 'data', 'presets', 'testing'],
  service: ['core', 'numerics', 'data', 'presets', 'testing', 'runner'],
  app: ['service', 'studio', 'core', 'numerics', 'data', 'presets', 'testing', 'runner'],
  tool: ['studio', 'core', 'numerics', 'stage', 'data', 'presets', 'testing', 'runner'],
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
          allow: ['#host'],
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
    ignores: ['packages/*/src/node/**', 'packages/runner/**'],
    rules: { 'no-restricted-imports': ['error', { patterns: ['node:*', 'sharp'] }] },
  },
);
