// Makes the fixtures with a built checkout of the release. See README.md.
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { RedisServer } from '@depthcut/testing/internal/node';
import { ROOT } from '../release/test/checkout';
import { makeStored } from './make-stored';
import { examplesOf, namesOf } from './read-pages';
import { furnishProject } from './test/furnish';
import { FIXTURES, Project, readFixture } from './test/project';
import { listTrials } from './test/trials';

const [path, ...only] = parseArgs({ allowPositionals: true }).positionals;
const release = resolve(path);
const scratch = mkdtempSync(join(tmpdir(), 'depthcut-record-'));
const newFolder = () => mkdtempSync(join(scratch, 'trial-'));
const save = (name, value) => writeFileSync(join(FIXTURES, name), `${JSON.stringify(value, null, 1)}\n`);

/** The plugin that the release scaffolds for each kind of stage. */
async function scaffold() {
  const generator = join(release, 'tools/generators');
  const { default: generate } = await import(join(generator, 'stage/generator.js'));
  const { createTree } = createRequire(join(generator, 'package.json'))('@nx/devkit/testing');
  const kinds = JSON.parse(readFileSync(join(generator, 'stage/schema.json'), 'utf8')).properties.kind.enum;
  const tree = createTree();
  for (const kind of kinds) await generate(tree, { id: `my-${kind}`, kind, directory: kind });
  return Object.fromEntries(kinds.map((kind) => [kind, tree.read(`${kind}/index.js`, 'utf8')]));
}

const redis = await RedisServer.start();
try {
  if (only.length === 0) {
    await makeStored(new Project(newFolder(), release));
    save('examples.json', examplesOf(release));
    save('names.json', namesOf(release));
    save('scaffolds.json', await scaffold());
    save('outcomes.json', {});
  }
  const needs = { redis: async () => redis.url, shared: (name) => join(ROOT, '../shared', name) };
  for (const [name, trial] of Object.entries(listTrials())) {
    if (only.length > 0 && !only.includes(name)) continue;
    console.error(name);
    save('outcomes.json', {
      ...readFixture('outcomes.json'),
      [name]: await trial(furnishProject(newFolder(), release), needs),
    });
  }
} finally {
  await redis.close();
  rmSync(scratch, { recursive: true });
}
