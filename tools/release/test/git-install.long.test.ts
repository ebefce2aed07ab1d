// scripts/prepare.js leans on how npm prepares a git dependency, which is not documented: these tests notice a change.
import { lstatSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { temporaryFolder } from '@depthcut/testing/node';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { borrowBuildCache, copyCheckout, createProject, LONG } from './checkout';
import { expectLibraryWorks } from './consumers';
import { expectCommandLabelsRoom } from './room';
import { run } from './shell';

const folder = temporaryFolder(afterAll);
const repository = join(folder, 'repository');
const url = `git+${pathToFileURL(repository)}`;

beforeAll(() => copyCheckout(repository));

describe.concurrent('npm install of a git URL', { timeout: LONG }, () => {
  test('gives a project the command and the library', async () => {
    const project = createProject(join(folder, 'local'));
    await run(project, ['npm', 'install', url], borrowBuildCache(join(folder, 'local-nx')));
    await expectCommandLabelsRoom(project, 'node_modules/.bin/depthcut');
    await expectLibraryWorks(project);
  });

  test('gives the user the command with -g, and leaves no link to the clone', async () => {
    const [project, prefix] = [createProject(join(folder, 'anywhere')), join(folder, 'prefix')];
    await run(project, ['npm', 'install', '-g', '--prefix', prefix, url], borrowBuildCache(join(folder, 'global-nx')));
    const installed = join(prefix, 'lib/node_modules/depthcut');
    expect(lstatSync(installed).isDirectory()).toBe(true);
    await run(join(installed, 'dist/app'), [process.execPath, '--eval', "require('onnxruntime-node')"]);
    await expectCommandLabelsRoom(project, join(prefix, 'bin/depthcut'));
  });
});
