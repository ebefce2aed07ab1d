import { readFileSync } from 'node:fs';
import { configSchema, parseConfig } from '@depthcut/core';
import { createRegistry, loadPipeline, NAMED_CONFIGS } from '@depthcut/presets';
import Ajv from 'ajv';
import { expect, test } from 'vitest';
import examplePlugin from '../../example-plugin/fpfh.js';
import { referenceFiles } from '../src/reference';

const validatorFor = (...plugins) => new Ajv().compile(configSchema(createRegistry(plugins), []));
const isValid = validatorFor();

test('the generated files are current', () => {
  for (const { file, text } of referenceFiles()) {
    expect(readFileSync(file, 'utf8'), 'run "npm run reference"').toBe(text);
  }
});

test.each(Object.keys(NAMED_CONFIGS))('the schema takes the config %s, as written and resolved', async (name) => {
  expect(isValid(NAMED_CONFIGS[name])).toBe(true);
  expect(isValid((await loadPipeline({ model: null, config: name })).config)).toBe(true);
});

test.each([
  [true, 'superpixels: { count: 400 }'],
  [true, 'superpixels: { use: graph, k: 300, weight: { use: reverse-gaussian, sigma: 20 } }'],
  [true, 'descriptors: [box, { use: spin, reducer: { use: pca, size: 48 }, pooledReducer: none }]'],
  [true, 'descriptors: { channels: { pooler: average } }'],
  [true, 'proposals: cpmc'],
  [true, 'regressor: none'],
  [true, 'train: { seed: 3, augment: simulate }'],
  [false, 'superpixel: slic'],
  [false, 'superpixels: slick'],
  [true, '{ regressor: none, ranker: none, proposals: none, boundaries: none }'],
  [true, 'descriptors: [pyramid, { use: convnet, backbone: descriptors.pyramid }]'],
  [false, 'superpixels: { use: slic, k: 300 }'],
  [false, 'superpixels: { count: -1 }'],
  [false, 'superpixels: { use: graph, weight: slic }'],
  [false, 'descriptors: [{ use: box, pooler: average }]'],
  [false, 'train: { seed: soon }'],
])('the schema and the loader agree (%s) on %s', async (valid, text) => {
  const { values } = parseConfig(text, 'test');
  const loads = await loadPipeline({ model: null, config: values }).then(Boolean, () => false);
  expect({ schema: isValid(values), loads }).toEqual({ schema: valid, loads: valid });
});

test("a schema knows its registry's plugins", () => {
  const config = { plugins: ['./fpfh.js'], descriptors: [{ use: 'fpfh', radius: 0.1 }] };
  expect([isValid(config), validatorFor(examplePlugin)(config)]).toEqual([false, true]);
});
