import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { beforeAll, describe, expect, it } from 'vitest';
import { addStrips } from './probe';
import { COMMAND, Workspace } from './workspace';

const START = fileURLToPath(new URL('../../../scripts/start.js', import.meta.url));

const space = new Workspace();
beforeAll(() => addStrips(space));

function run(program: string, args: string[]) {
  return spawnSync(program, args, { cwd: space.folder, env: space.env, encoding: 'utf8' });
}

it.each([COMMAND, START])('%s tells an old Node so in one line', (script) => {
  // The flag takes away what the Nodes before 20.19 and 22.12 lack.
  expect(run(process.execPath, ['--no-experimental-require-module', script, 'studio'])).toMatchObject({
    status: 1,
    stdout: '',
    stderr: expect.stringMatching(/^error: depthcut needs Node 20\.19, or 22\.12 or later\. This is Node [\d.]+\n$/),
  });
});

describe.runIf(process.platform === 'linux')('under ulimit -v', () => {
  const limited = (gigabytes: number, line: string) =>
    run('sh', ['-c', `ulimit -v ${gigabytes * 2 ** 20}; exec "$0" "$1" ${line}`, process.execPath, COMMAND]);

  it('writes the same files with 8 GB, on threads', async () => {
    const command = 'superpixels strips --export npy --workers 2 --out';
    await space.succeed(`${command} free`);
    const { status, stderr } = limited(8, `${command} limited`);
    expect(status, stderr).toBe(0);
    expect(space.read('limited/arrays/31.npy')).toEqual(space.read('free/arrays/31.npy'));
  });

  it.each([
    [8, '--workers 32', 1, '"ulimit -v" allows 8.0 GB of addresses, which is too little for 32 threads'],
    [2, '', 1, 'Raise it to 3 GB'],
    [8, '--set nonsense=1', 2, 'nonsense'],
  ])('with %i GB and "%s", ends with %i and names the cause', (gigabytes, options, status, words) => {
    expect(limited(gigabytes, `superpixels strips ${options}`)).toMatchObject({
      status,
      stderr: expect.stringContaining(words),
    });
  });
});
