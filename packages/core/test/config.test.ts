import { expect, test } from 'vitest';
import { ConfigError, parseConfig, Registry, resolveConfig } from '../src';
import { base, registry, toyPlugin } from './toy-plugin';
import { configWith } from './toy-training';

test('bare ids and defaults are filled in, and a resolved config resolves to itself', () => {
  const config = configWith('superpixels=tree');
  expect(config.superpixels).toEqual({ use: 'tree', k: 300, weight: { use: 'flat', size: 2 } });
  expect(resolveConfig(registry, [{ source: 'again', values: config }])).toEqual(config);
});

test('options merge while the stage stays, and are dropped when it changes', () => {
  const settings = ['superpixels={use: tree, k: 5}', 'superpixels.weight.size=9', 'superpixels=tree'];
  expect(configWith(...settings).superpixels).toEqual({ use: 'tree', k: 5, weight: { use: 'flat', size: 9 } });
  expect(configWith(...settings, 'superpixels.weight=deep').superpixels).toEqual({
    use: 'tree',
    k: 5,
    weight: { use: 'deep' },
  });
  expect(configWith(...settings, 'superpixels.use=cells').superpixels).toEqual({ use: 'cells', size: 2 });
});

test('a list is replaced whole, or changed in one entry by id or position', () => {
  expect(configWith('descriptors=points').descriptors).toEqual([{ use: 'points', size: 2 }]);
  expect(configWith('descriptors.points.size=3', 'descriptors.0.reducer=halve').descriptors).toEqual([
    { use: 'width', reducer: { use: 'halve' } },
    { use: 'points', size: 3 },
  ]);
  expect(configWith('descriptors.0.reducer=halve', 'descriptors.0.reducer=none').descriptors[0]).toEqual({
    use: 'width',
  });
});

test.each([
  ['superpixel=cells', /unknown key "superpixel". Did you mean "superpixels"/],
  ['superpixels=cels', /no superpixelizer "cels". Did you mean "cells"/],
  ['superpixels.sise=3', /unknown key "superpixels.sise". Did you mean "size"/],
  ['superpixels.size=0', /superpixels.size cannot be 0/],
  ['superpixels=3', /superpixels must be a stage's id/],
  ['descriptors.pionts.size=3', /holds no "pionts". Did you mean "points"/],
  ['descriptors.width.pooler=first', /unknown key "descriptors.0.pooler"/],
  ['train.sed=3', /Did you mean "seed"/],
  ['__proto__.polluted=1', /unknown key "__proto__"/],
  ['superpixels', /key.path=value/],
])('--set %s is refused', (setting, message) => {
  expect(() => configWith(setting)).toThrow(ConfigError);
  expect(() => configWith(setting)).toThrow(message);
});

test('a file gives its layer, base and plugins, and errors name it', () => {
  const document = parseConfig('extends: default\r\nplugins: ./a.js\r\nsuperpixels: {sise: 1}\r\n', 'my.yaml');
  expect(document).toMatchObject({ extends: 'default', plugins: ['./a.js'] });
  expect(() => resolveConfig(registry, [base, document])).toThrow(/^my.yaml: unknown key/);
  expect(() => parseConfig('a: [', 'my.yaml')).toThrow(/my.yaml is not valid YAML/);
  expect(parseConfig('# nothing\n', 'my.yaml').values).toEqual({});
});

test('a plugin with a taken id or another API version is refused by name', () => {
  const altered = (changes) => (host) => ({ ...toyPlugin(host), name: 'other', ...changes });
  expect(() => new Registry([toyPlugin, altered({})])).toThrow(/Plugin "other".*"copy".*"toys"/);
  expect(() => new Registry([altered({ apiVersion: 99 })])).toThrow(/Plugin "other".*API version 99/);
});
