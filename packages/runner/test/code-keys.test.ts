import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { temporaryFolder } from '@depthcut/testing/node';
import { expect, it, onTestFinished } from 'vitest';
import { readBuild } from '../src/cache/build';
import { readPluginSource } from '../src/cache/plugin-source';

function layOut(files) {
  const folder = temporaryFolder(onTestFinished);
  const write = (name, text) => {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  };
  for (const [name, text] of Object.entries(files)) write(name, text);
  return { folder, write };
}

/** The keys of the hashes that differ after one file is rewritten. */
function changed(read, write, file) {
  const before = read();
  write(file, '{"version":"2"}');
  return Object.keys(before).filter((key) => read()[key] !== before[key]);
}

it.each([
  ['plugin.js', ['code', 'data']],
  ['lib/helper.cjs', ['code']],
  ['lib/inner.js', ['code']],
  ['linked/main.js', ['code']],
  ['required.cjs', ['code']],
  ['node_modules/library/package.json', ['code']],
  ['table.bin', ['data']],
  ['debug.log', []],
  ['unrelated.js', []],
])("a change to %s changes a plugin's %j", (file, expected) => {
  const { folder, write } = layOut({
    'plugin.js': `import './lib/helper.cjs'; import { a } from "library"; await import('linked'); import 'node:fs';
      read(new URL('table.bin', import.meta.url)); append('./debug.log'); import('not-installed');
      const require = createRequire(import.meta.url); require('./required.cjs');`,
    'required.cjs': '',
    'lib/helper.cjs': "require('./inner');",
    'lib/inner.js': "require('./helper.cjs');",
    'linked/package.json': '{"version":"1","type":"module","exports":"./main.js"}',
    'linked/main.js': '',
    'node_modules/library/package.json': '{"version":"1"}',
    'node_modules/library/index.js': '',
    'table.bin': '1',
    'debug.log': '',
  });
  symlinkSync(join(folder, 'linked'), join(folder, 'node_modules/linked'));
  expect(changed(() => readPluginSource(join(folder, 'plugin.js')), write, file)).toEqual(expected);
});

it.each([
  ['dist/index.js', ['code']],
  ['node_modules/@depthcut/stage/dist/deep/kernels.js', ['code']],
  ['node_modules/codec/package.json', ['platform']],
  ['dist/index.d.ts', []],
])("a change to %s changes the build's %j", (file, expected) => {
  const { folder, write } = layOut({
    'package.json': '{"dependencies":{"@depthcut/stage":"*"}}',
    'dist/index.js': '',
    'node_modules/@depthcut/stage/package.json': '{"dependencies":{"codec":"*"}}',
    'node_modules/@depthcut/stage/dist/deep/kernels.js': '',
    'node_modules/codec/package.json': '{"version":"1"}',
  });
  expect(changed(() => readBuild(folder, 'dist'), write, file)).toEqual(expected);
});
