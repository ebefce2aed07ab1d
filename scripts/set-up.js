// Installs and builds, each only if what it reads has changed. It runs before anything is installed: Node built-ins only.
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import './check-node.js';

export const ROOT = fileURLToPath(new URL('..', import.meta.url));

const INSTALL_INPUTS = ['package.json', 'pnpm-lock.yaml', 'pnpm-workspace.yaml'];
const BUILD_INPUTS = [
  'nx.json',
  'tsup.config.ts',
  'tsconfig.base.json',
  'scripts/compile-kernels.js',
  'scripts/invert-loops.js',
];
const PROJECT_PARTS = ['package.json', 'src', 'assembly', 'models', 'dist'];

const INSTALL = 'install --frozen-lockfile --prod=false --config.confirm-modules-purge=false';
/** Projects that the command can do without, and whose dependencies are large. */
const LEFT_OUT = ['@depthcut/reference', '@depthcut/release'];

function filesUnder(path) {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (stats?.isDirectory()) return readdirSync(path).flatMap((name) => filesUnder(join(path, name)));
  return stats ? [`${path} ${stats.size} ${stats.mtimeMs}`] : [];
}

function fingerprint(paths) {
  const files = paths.flatMap((path) => filesUnder(join(ROOT, path)));
  return createHash('sha256').update(files.join('\n')).digest('hex');
}

/** Runs the pinned pnpm. Its output is shown only if it fails, and never on stdout. */
export function pnpm(command) {
  const { packageManager } = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'));
  const { status, stdout, stderr } = spawnSync(`npx --yes ${packageManager} ${command}`, {
    cwd: ROOT,
    env: { ...process.env, npm_config_loglevel: 'info' },
    shell: true,
    encoding: 'utf8',
    maxBuffer: Infinity,
  });
  if (status === 0) return;
  console.error(`${stdout}${stderr}\n"pnpm ${command}" failed.`);
  process.exit(1);
}

function runIfChanged(name, paths, notice, command) {
  const stamp = join(ROOT, 'node_modules', '.cache', 'depthcut', name);
  if (existsSync(stamp) && readFileSync(stamp, 'utf8') === fingerprint(paths)) return;
  console.error(notice);
  pnpm(command);
  mkdirSync(dirname(stamp), { recursive: true });
  writeFileSync(stamp, fingerprint(paths));
}

/** The workspace's packages, as folders from its root. */
export function listProjects() {
  return ['packages', 'apps', 'tools']
    .flatMap((group) => readdirSync(join(ROOT, group)).map((name) => join(group, name)))
    .filter((project) => existsSync(join(ROOT, project, 'package.json')));
}

/** With `everything`, it also installs what only tests and releases need. */
export function setUp({ everything = false } = {}) {
  const parts = listProjects().flatMap((project) => PROJECT_PARTS.map((part) => join(project, part)));
  const filters = LEFT_OUT.map((name) => `--filter "!${name}"`).join(' ');
  runIfChanged('installed', INSTALL_INPUTS, 'Installing dependencies…', `${INSTALL} ${filters}`);
  if (everything) runIfChanged('installed-everything', INSTALL_INPUTS, 'Installing what the tests need…', INSTALL);
  runIfChanged('built', [...INSTALL_INPUTS, ...BUILD_INPUTS, ...parts], 'Building…', 'build');
}
