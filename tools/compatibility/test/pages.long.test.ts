// What the release's pages show, done with today's built packages and command.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { readFrame } from '@depthcut/io/node';
import { RedisServer, requireRedis, requireShared, temporaryFolder } from '@depthcut/testing/internal/node';
import { describe, expect, test } from 'vitest';
import { ROOT } from '../../release/test/checkout';
import { runInBrowser } from '../../release/test/consumers';
import { TESTS } from './code';
import { linesOf } from './commands';
import { exportsOf } from './exports';
import { furnishProject } from './furnish';
import { FIXTURES, readFixture } from './project';
import { listTrials } from './trials';

const [examples, outcomes, names] = ['examples.json', 'outcomes.json', 'names.json'].map(readFixture);
const trials = listTrials();
const projectFor = (context) => furnishProject(temporaryFolder(context.onTestFinished), ROOT);

async function startRedis(context) {
  requireRedis(context);
  const redis = await RedisServer.start();
  context.onTestFinished(() => redis.close());
  return redis.url;
}

/** Objects may have gained keys, and lists of names entries. All else is as it was. */
function atLeast(value, key = '') {
  if (['files', 'names', 'options'].includes(key)) return expect.arrayContaining(value);
  if (Array.isArray(value)) return value.map((item) => atLeast(item));
  if (typeof value !== 'object' || value === null) return value;
  return Object.fromEntries(Object.entries(value).map(([name, item]) => [name, atLeast(item, name)]));
}

describe.concurrent('as in the release', { timeout: 600_000 }, () => {
  test.for(Object.keys(outcomes))('%s', async (name, context) => {
    const needs = { redis: () => startRedis(context), shared: (path) => requireShared(context, path) };
    const outcome = await trials[name](projectFor(context), needs);
    expect({ [name]: outcome }).toMatchObject(atLeast({ [name]: outcomes[name] }));
  });
});

test('every name that the pages show comes from the same specifier', async (context) => {
  const today = Object.fromEntries(exportsOf(ROOT).map((entry) => [entry.specifier, entry.names]));
  for (const [specifier, shown] of Object.entries(names))
    expect(today[specifier], specifier).toEqual(expect.arrayContaining(shown));

  const built = await projectFor(context).node(`
    const entries = ${JSON.stringify(Object.keys(names))}.map(async (name) => Object.keys(await import(name)));
    console.log(JSON.stringify(await Promise.all(entries)));`);
  const isType = (name) => /^[A-Z][a-z]/.test(name) && !/Error$|^(Pipeline|Registry|FrameRun|AdamW)$/.test(name);
  Object.values(names).forEach((shown, index) =>
    expect(built[index]).toEqual(expect.arrayContaining(shown.filter((name) => !isType(name)))),
  );
});

test("the examples for a test runner pass, and so do the contract tests of the release's scaffolds", async (context) => {
  requireShared(context, 'samples/tum/color.png');
  const project = projectFor(context);
  const sources = Object.entries(TESTS).map(([name, lacking]) => `${lacking}\n${examples[name].text}`);
  for (const [kind, code] of Object.entries(readFixture('scaffolds.json'))) {
    project.write(`${kind}.js`, code);
    sources.push(examples['docs/plugins.md 4'].text.replace('fpfh', kind));
  }
  sources.forEach((source, index) => project.write(`test/${index}.test.js`, source));
  // Linked packages count as the project's own, unless they are left to Node as installed ones are.
  const settings = { globals: true, isolate: false, testTimeout: 100_000, server: { deps: { external: ['/dist/'] } } };
  project.write('vitest.config.js', `export default { test: ${JSON.stringify(settings)} };`);
  const report = JSON.parse(await project.shell('node node_modules/vitest/vitest.mjs run --reporter json'));
  expect(report.testResults.map(({ status }) => status)).toEqual(sources.map(() => 'passed'));
  expect(report.numPassedTests).toBe(report.numTotalTests);
});

test("io's example for browsers decodes a frame in Chromium", async (context) => {
  const project = projectFor(context);
  const [color, depth] = ['my-data/labels/r4.png', 'depth.png'].map((name) => project.path(name));
  const given = Object.entries({ color, depth }).map(
    ([name, path]) => `const ${name} = { name: '${name}.png', bytes: Uint8Array.from([${[...readFileSync(path)]}]) };`,
  );
  const printed = 'console.log(JSON.stringify([[...frame.color], [...frame.depth]]));';
  project.write('main.js', [...given, examples['packages/io/README.md 2'].text, printed].join('\n'));
  project.write('index.html', '<!doctype html><script type="module" src="./main.js"></script>');
  // The label image stands in for a lossless photograph.
  const frame = await readFrame({ color, depth });
  expect(await runInBrowser(project.folder, context)).toEqual([[...frame.color], [...frame.depth]]);
});

test("the guide's plugin is the one that is run, and the schema lies where editors are pointed", (context) => {
  expect(readFileSync(join(FIXTURES, 'fpfh.js'), 'utf8')).toContain(examples['docs/plugins.md 1'].text);
  const [, path] = /\$schema=(\S+)/.exec(examples['docs/stages.md 1'].text);
  expect(JSON.parse(readFileSync(projectFor(context).path(path), 'utf8')).properties).toHaveProperty('superpixels');
});

test('no example is left out, but for Python and lines that do not call depthcut', () => {
  const above = ['packages/io/README.md 2', 'docs/plugins.md 1', 'docs/stages.md 1', ...Object.keys(TESTS)];
  const left = Object.entries(examples).filter(
    ([name, { language, text }]) =>
      !(
        name in outcomes ||
        above.includes(name) ||
        language === 'python' ||
        (language === 'sh' && !linesOf(text).length)
      ),
  );
  expect([left, Object.keys(trials).sort()]).toEqual([[], Object.keys(outcomes).sort()]);
});
