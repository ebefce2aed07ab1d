// The packages are packed once, from a copy of the working tree, and then used as someone outside it would use them.
import { cpSync, existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { temporaryFolder } from '@depthcut/testing/node';
import { publint } from 'publint';
import { formatMessage } from 'publint/utils';
import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest';
import { borrowBuildCache, copyCheckout, createProject, LONG, readManifest, ROOT } from './checkout';
import { CONSUMERS, expectLibraryWorks, runInBrowser, runTypeScript } from './consumers';
import { startRegistry } from './registry';
import { expectCommandLabelsRoom, expectRoomLabels, room, writeRoom } from './room';
import { run } from './shell';

vi.setConfig({ testTimeout: LONG, hookTimeout: LONG });

const folder = temporaryFolder(afterAll);
const checkout = join(folder, 'checkout');
const buildCache = borrowBuildCache(join(folder, 'nx'));

const packages = ['packages', 'apps']
  .flatMap((group) => readdirSync(join(ROOT, group)).map((name) => join(group, name)))
  .filter((path) => existsSync(join(ROOT, path, 'package.json')))
  .map((path) => ({ path, ...readManifest(join(ROOT, path)) }));

function tarballOf({ name, version }) {
  const file = `${name.replace('@depthcut/', 'depthcut-')}-${version}.tgz`;
  return join(checkout, 'tarballs', name === '@depthcut/onnx' ? 'optional' : '', file);
}

const installedIn = (project, scope = '') => readdirSync(join(project, 'node_modules', scope));

/** Wherever npm has put them. */
function redisIn(project) {
  const paths = Object.keys(JSON.parse(readFileSync(join(project, 'package-lock.json'), 'utf8')).packages);
  return paths.flatMap((path) => /(?<=node_modules\/)(@depthcut\/queue|bullmq|ioredis)$/.exec(path)?.[0] ?? []);
}

let installedByStart;
let registry;

/** An earlier run's registry may have had the same port, so npm's cache is not to be believed. */
const install = (project, name) =>
  run(project, ['npm', 'install', name, `--@depthcut:registry=${registry.url}`, '--prefer-offline=false']);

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

test('npm start installs ONNX Runtime, and not the release tools', () => {
  expect(installedByStart).toContainEqual(expect.stringMatching(/^onnxruntime-node@/));
  expect(installedByStart.filter((name) => /^verdaccio/.test(name))).toEqual([]);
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

  test('label a frame as the command, and bring ONNX Runtime', async () => {
    await expectCommandLabelsRoom(project, 'node_modules/.bin/depthcut');
    expect(installedIn(project)).toContain('onnxruntime-node');
  });

  test('label a frame as a library, from TypeScript', async () => {
    await writeRoom(project);
    expectRoomLabels(await runTypeScript(project, 'library'));
  });
});

describe('depthcut, installed alone', () => {
  const project = createProject(join(folder, 'library-only'));
  // As a file, since only scoped names are looked up in the tests' own registry.
  beforeAll(async () => {
    await install(project, tarballOf(readManifest(join(ROOT, 'packages/depthcut'))));
  });

  test('brings the runner, but no queue and no Redis client', () => {
    expect(installedIn(project, '@depthcut')).toContain('runner');
    expect(redisIn(project)).toEqual([]);
  });

  test('loads, trains and scores, from strict TypeScript', () => expectLibraryWorks(project));

  test('types and runs a plugin that adds products and a service', async () => {
    expect(await runTypeScript(project, 'plugin')).toBeCloseTo(50);
  });

  test('says what to install for a queue', async () => {
    await writeRoom(project);
    const script = `import { evaluate } from 'depthcut';
      await evaluate('rooms', { queue: { url: '${registry.url.replace('http', 'redis')}', waitSeconds: 1 } })
        .catch(({ name, message }) => console.log(name, message));`;
    const printed = await run(project, ['node', '--input-type=module', '--eval', script]);
    expect(printed).toMatch(/^ConfigError .*@depthcut\/queue/);
  });

  test('labels a frame in a Vite app that has no config, as it does in Node', async (context) => {
    cpSync(join(CONSUMERS, 'labelling-app'), project, { recursive: true });
    const { color, depth, ...rest } = room.frame;
    writeFileSync(join(project, 'room.json'), JSON.stringify({ ...rest, color: [...color], depth: [...depth] }));
    const labels = await runInBrowser(project, context);
    expectRoomLabels(labels);
    expect(labels).toEqual(JSON.parse(await run(project, ['node', 'main.js'])));
  });
});

test('@depthcut/runner, installed alone, brings no Redis client until @depthcut/queue is added', async () => {
  const project = createProject(join(folder, 'runner-only'));
  await install(project, '@depthcut/runner');
  expect(redisIn(project)).toEqual([]);
  await run(project, ['node', '--input-type=module', '--eval', "import '@depthcut/runner';"]);
  await install(project, '@depthcut/queue');
  expect(redisIn(project)).toEqual(['@depthcut/queue', 'bullmq', 'ioredis']);
  await run(project, ['node', '--input-type=module', '--eval', "import '@depthcut/runner/queue';"]);
});

describe('@depthcut/superpixels, installed alone', () => {
  const project = createProject(join(folder, 'superpixels-only'));
  let inNode;
  beforeAll(async () => {
    await install(project, '@depthcut/superpixels');
    cpSync(join(CONSUMERS, 'superpixels-app'), project, { recursive: true });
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
    expect(await runInBrowser(project, context)).toEqual(inNode);
    expect(readdirSync(join(project, 'dist/assets'))).toEqual([expect.stringMatching(/\.js$/)]);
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
