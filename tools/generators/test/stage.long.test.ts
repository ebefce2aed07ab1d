import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { fileURLToPath } from 'node:url';
import { loadPipeline } from '@depthcut/presets';
import { contractTests } from '@depthcut/testing/contract';
import { createTree } from '@nx/devkit/testing';
import { afterAll, expect, test } from 'vitest';
import generate from '../stage/generator.js';
import schema from '../stage/schema.json';

const ROOT = fileURLToPath(new URL('../../..', import.meta.url));
const KINDS = schema.properties.kind.enum;

// Inside the repository, so that the plugins find @depthcut/core, and in a folder that git and nx ignore.
mkdirSync(join(ROOT, 'tools/generators/generated'), { recursive: true });
const folder = mkdtempSync(join(ROOT, 'tools/generators/generated/test-'));
afterAll(() => rmSync(folder, { recursive: true }));

const tree = createTree();
for (const kind of KINDS) await generate(tree, { id: `my-${kind}`, kind, directory: kind });
for (const { path, content } of tree.listChanges().filter((change) => change.path.includes('/'))) {
  mkdirSync(dirname(join(folder, path)), { recursive: true });
  writeFileSync(join(folder, path), content);
}

/** Runs one of the repository's tools, and expects it to succeed. */
function runTool(...args) {
  const { status, stdout, stderr } = spawnSync('npx', ['--no', '--', ...args], { cwd: ROOT, encoding: 'utf8' });
  expect(status, stdout + stderr).toBe(0);
}

test.each(KINDS)('a scaffolded %s is used by its config, and passes the contract tests', async (kind) => {
  const { graph } = await loadPipeline({ model: null, config: join(folder, kind, `my-${kind}.yaml`) });
  expect([...graph.nodes.values()].map(({ stage }) => stage.id)).toContain(`my-${kind}`);
  const { default: plugin } = await import(join(folder, kind, 'index.js'));
  for (const { name, run } of contractTests(plugin)) await expect(run(), name).resolves.toBeUndefined();
});

test("the scaffolds and the example plugin agree with core's types", () => {
  const config = {
    extends: join(ROOT, 'tsconfig.base.json'),
    compilerOptions: { allowJs: true },
    include: ['*/index.js', join(ROOT, 'tools/example-plugin/fpfh.js')],
  };
  writeFileSync(join(folder, 'tsconfig.json'), JSON.stringify(config));
  runTool('tsc', '--project', folder);
});

test('nx runs the generator', () => {
  const directory = relative(ROOT, join(folder, 'by-nx'));
  const args = ['generate', '@depthcut/generators:stage', 'slope', '--kind=edge-weight', `--directory=${directory}`];
  runTool('nx', ...args);
  expect(readdirSync(join(folder, 'by-nx'))).toEqual(['README.md', 'index.js', 'package.json', 'slope.yaml', 'test']);
});

test('a folder that is in use is left alone', async () => {
  await expect(generate(tree, { id: 'again', kind: 'ranker', directory: 'ranker' })).rejects.toThrow(/not empty/);
});
