// The packages are packed once, from a copy of the working tree, and then used as someone outside it would use them.
import { cpSync, existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { requireChromium, temporaryFolder } from '@depthcut/testing/node';
import { chromium } from 'playwright-core';
import { publint } from 'publint';
import { formatMessage } from 'publint/utils';
import { preview } from 'vite';
import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest';
import { borrowBuildCache, copyCheckout, createProject, LONG, readManifest, ROOT } from './checkout';
import { startRegistry } from './registry';
import { expectCommandLabelsRoom, expectRoomLabels, writeRoom } from './room';
import { run } from './shell';

vi.setConfig({ testTimeout: LONG, hookTimeout: LONG });

const folder = temporaryFolder(afterAll);
const checkout = join(folder, 'checkout');
const buildCache = borrowBuildCache(join(folder, 'nx'));
const CONSUMERS = join(ROOT, 'tools/release/test/consumers');

const packages = ['packages', 'apps']
  .flatMap((group) => readdirSync(join(ROOT, group)).map((name) => join(group, name)))
  .filter((path) => existsSync(join(ROOT, path, 'package.json')))
  .map((path) => ({ path, ...readManifest(join(ROOT, path)) }));

function tarballOf({ name, version }) {
  const file = `${name.replace('@depthcut/', 'depthcut-')}-${version}.tgz`;
  return join(checkout, 'tarballs', name === '@depthcut/onnx' ? 'optional' : '', file);
}

const installedIn = (project, scope = '') => readdirSync(join(project, 'node_modules', scope));

let installedByStart;
let registry;

beforeAll(async () => {
  await copyCheckout(checkout);
  await run(checkout, ['npm', 'start', '--', '--version'], buildCache);
  installedByStart = installedIn(checkout, '.pnpm');
  await run(checkout, ['npm', 'run', 'tarballs'], buildCache);
  registry = await startRegistry(join(folder, 'registry'));
  const publish = (manifest) => run(folder, ['npm', 'publish', tarballOf(manifest)], registry.publishing);
  await Promise.all(packages.map(publish));
  return registry.close;
});

test('npm start installs neither ONNX Runtime nor the release tools', () => {
  expect(installedByStart).toContainEqual(expect.stringMatching(/^sharp@/));
  expect(installedByStart.filter((name) => /^(onnxruntime|verdaccio)/.test(name))).toEqual([]);
});

test.each(packages)('$name passes publint, and has a README, a licence and types', async (manifest) => {
  const tarball = new Uint8Array(readFileSync(tarballOf(manifest))).buffer;
  const { messages, pkg } = await publint({ pack: { tarball }, level: 'warning', strict: true });
  expect(messages.map((message) => formatMessage(message, pkg))).toEqual([]);

  const files = (await run(folder, ['tar', '-tzf', tarballOf(manifest)])).split('\n');
  expect(files).toEqual(expect.arrayContaining(['package/README.md', 'package/LICENSE']));
  for (const entry of Object.values(pkg.exports).filter((target) => typeof target === 'object')) {
    expect(files).toContain(join('package', entry.types));
  }
  if (pkg.nx.tags.includes('layer:stage')) {
    expect(pkg.peerDependencies).toHaveProperty(['@depthcut/core']);
    expect(pkg.dependencies).not.toHaveProperty(['@depthcut/core']);
  }
});

describe('the tarballs, installed together', () => {
  const project = createProject(join(folder, 'from-tarballs'));
  beforeAll(async () => {
    const tarballs = readdirSync(join(checkout, 'tarballs')).filter((name) => name.endsWith('.tgz'));
    await run(project, ['npm', 'install', ...tarballs.map((name) => join(checkout, 'tarballs', name))]);
  });

  test('label a frame as the command, without ONNX Runtime', async () => {
    await expectCommandLabelsRoom(project, 'node_modules/.bin/depthcut');
    expect(installedIn(project)).not.toContain('onnxruntime-node');
  });

  test('label a frame as a library, from TypeScript', async () => {
    await writeRoom(project);
    cpSync(join(CONSUMERS, 'library.ts'), join(project, 'library.ts'));
    const tsc = [join(ROOT, 'node_modules/.bin/tsc'), '--strict', '--module', 'nodenext', '--target', 'es2023'];
    await run(project, [...tsc, 'library.ts']);
    expectRoomLabels(JSON.parse(await run(project, ['node', 'library.js'])));
  });
});

describe('@depthcut/superpixels, installed alone', () => {
  const project = createProject(join(folder, 'superpixels-only'));
  let inNode;
  beforeAll(async () => {
    const scope = `--@depthcut:registry=${registry.url}`;
    // An earlier run's registry may have had the same port, so npm's cache is not to be believed.
    await run(project, ['npm', 'install', '@depthcut/superpixels', scope, '--prefer-offline=false']);
    cpSync(join(CONSUMERS, 'vite-app'), project, { recursive: true });
    inNode = JSON.parse(await run(project, ['node', 'main.js']));
  });

  test('brings no sharp and no model', () => {
    expect(installedIn(project, '@depthcut')).toEqual(['core', 'geometry', 'kernels', 'superpixels']);
    const files = readdirSync(join(project, 'node_modules'), { recursive: true });
    expect(files.filter((path) => /sharp|\.safetensors$|\.node$/.test(path))).toEqual([]);
  });

  test('follows a step in depth, in Node', () => {
    expect(inNode.count).toBeGreaterThan(20);
    expect(inNode.straddling).toBe(0);
  });

  test('gives the same in a Vite app that has no config', async (context) => {
    const browser = await chromium.launch(requireChromium(context));
    context.onTestFinished(() => browser.close());
    await run(project, ['vite', 'build']);
    expect(readdirSync(join(project, 'dist/assets'))).toEqual([expect.stringMatching(/\.js$/)]);
    const server = await preview({ root: project, logLevel: 'silent', preview: { host: '127.0.0.1', port: 0 } });
    context.onTestFinished(() => server.close());
    const page = await browser.newPage();
    const printed = page.waitForEvent('console', (message) => message.type() === 'log');
    await page.goto(server.resolvedUrls.local[0]);
    expect(JSON.parse((await printed).text())).toEqual(inNode);
  });
});

test('a changeset for one stage package releases it and its dependants, and nothing else', async () => {
  const changed = '@depthcut/poolers';
  await run(checkout, ['git', 'rm', '--ignore-unmatch', '.changeset/*.md']);
  // Only a major bump takes a package out of its dependants' ranges at every version.
  writeFileSync(join(checkout, '.changeset/test.md'), `---\n'${changed}': major\n---\n\nPool differently.\n`);
  await run(checkout, ['pnpm', 'changeset', 'version']);
  await run(checkout, ['pnpm', 'release'], { ...buildCache, ...registry.publishing });

  const released = [];
  for (const { name, version, path } of packages) {
    const now = readManifest(join(checkout, path)).version;
    expect(await registry.versionsOf(name)).toEqual([...new Set([version, now])]);
    if (now !== version) released.push(name);
  }
  expect(released).toEqual([changed, '@depthcut/presets']);
  const ranges = await run(folder, ['npm', 'view', '@depthcut/presets', 'dependencies', '--json'], registry.publishing);
  expect(JSON.parse(ranges)[changed]).toBe(`^${readManifest(join(checkout, 'packages/poolers')).version}`);
  expect(readFileSync(join(checkout, 'packages/poolers/CHANGELOG.md'), 'utf8')).toContain('Pool differently.');
});
