// The `prepare` script. In `npm install <git URL>` it builds the command and the library, with all that they need, into dist/, which is
// what npm then packs and installs. Anywhere else it does nothing.
import { existsSync, lstatSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename, join, sep } from 'node:path';
import { pnpm, ROOT, setUp } from './set-up.js';

/** The outer npm's settings that would send our own installs to its place, or leave parts of them out. */
const OUTER_SETTINGS = /^npm_config_(global|prefix|global_prefix|local_prefix|location|omit|force)$/i;
/** A flat tree of real files: npm packs no links. */
const DEPLOY_SETTINGS = ['inject-workspace-packages=true', 'node-linker=hoisted', 'package-import-method=copy'];

const { env } = process;

/** npm runs `prepare` twice in its clone, first with this variable set; and our own install runs it again. */
function isPackingGitClone() {
  return basename(ROOT).startsWith('git-clone') && !env._PACOTE_NO_PREPARE_ && !env.DEPTHCUT_PREPARING;
}

/** With -g, npm has left a link to the clone where the package is to go, and would unpack through it. */
function clearGlobalLink() {
  if (env.npm_config_global !== 'true' && env.npm_config_location !== 'global') return;
  const { name } = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'));
  const folder = join(env.npm_config_global_prefix, process.platform === 'win32' ? '' : 'lib', 'node_modules', name);
  if (!lstatSync(folder, { throwIfNoEntry: false })?.isSymbolicLink()) return;
  rmSync(folder);
  mkdirSync(folder);
}

/** ONNX Runtime ships every platform's build, which npm would pack and unpack for nothing. */
function dropOtherRuntimes() {
  const builds = join(ROOT, 'dist/app/node_modules/onnxruntime-node/bin');
  if (!existsSync(builds)) return;
  for (const path of readdirSync(builds, { recursive: true })) {
    const [, platform, arch, file] = path.split(sep);
    if (arch && !file && (platform !== process.platform || arch !== process.arch))
      rmSync(join(builds, path), { recursive: true });
  }
}

function buildCommand() {
  for (const name of Object.keys(env)) if (OUTER_SETTINGS.test(name)) Reflect.deleteProperty(env, name);
  env.DEPTHCUT_PREPARING = '1';
  rmSync(join(ROOT, 'node_modules'), { recursive: true, force: true });
  setUp();
  pnpm('types');
  pnpm(
    `--filter @depthcut/cli deploy --prod ${DEPLOY_SETTINGS.map((setting) => `--config.${setting}`).join(' ')} dist/app`,
  );
  dropOtherRuntimes();
  writeFileSync(join(ROOT, 'dist/bin.js'), "#!/usr/bin/env node\nimport './app/dist/bin.js';\n");
  for (const name of ['index.js', 'index.d.ts'])
    writeFileSync(join(ROOT, 'dist', name), "export * from './app/node_modules/depthcut/dist/node/index.js';\n");
}

if (isPackingGitClone()) {
  clearGlobalLink();
  buildCommand();
}
